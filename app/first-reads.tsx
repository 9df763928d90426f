import { dehydrate, HydrationBoundary, QueryClient } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { readKey } from "@/components/api/read-key";
import type { ReadName } from "@/lib/server/api-types";
import { bridge } from "@/lib/server/bridge";

/** The pages that people open most arrive already drawn, with what they would otherwise ask for first. */
const READS_BY_PAGE = new Map<string, ReadName[]>([
  ["/delegation", ["listAgents", "getDelegation"]],
  ["/employees", ["listAgents"]],
  ["/chart", ["listAgents"]],
]);

interface FirstReadsProps {
  url: string;
  headers: Headers;
  children: ReactNode;
}

export async function FirstReads({ url, headers, children }: FirstReadsProps): Promise<ReactNode> {
  const queries = new QueryClient();
  // One that is refused is left out, and the page then asks for itself and shows why.
  for (const name of READS_BY_PAGE.get(url.split("?", 1)[0]!) ?? []) {
    await queries.prefetchQuery({ queryKey: readKey("org", name), queryFn: () => bridge().ask(name, headers) });
  }
  // As one string, which React passes to the browser far sooner than 10,000 objects.
  const state = dehydrate(queries, { serializeData: JSON.stringify });
  queries.clear();
  return <HydrationBoundary state={state}>{children}</HydrationBoundary>;
}
