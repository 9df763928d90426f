import { headers } from "next/headers";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { ViewerProvider } from "@/components/api/viewer";
import { withQuery } from "@/components/api/with-query";
import { Shell } from "@/components/shell/shell";
import { bridge } from "@/lib/server/bridge";
import { FirstReads } from "../first-reads";
import { currentSession, isPerson } from "../session";

export default async function DashboardLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const session = await currentSession();
  const asked = await headers();
  // Next does not tell a layout which page was asked for, so the server does.
  const url = asked.get("x-orgate-url") ?? "/";
  if (!isPerson(session.actor)) redirect(withQuery("/sign-in", { next: url }));

  const pulse = await bridge().ask("getPulse", asked);
  return (
    <ViewerProvider session={session}>
      <FirstReads url={url} headers={asked}>
        <Shell pulse={pulse}>{children}</Shell>
      </FirstReads>
    </ViewerProvider>
  );
}
