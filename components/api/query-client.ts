import { MutationCache, QueryCache, QueryClient } from "@tanstack/react-query";
import { api, hasCode } from "./client";
import { withQuery } from "./with-query";

let renewal: Promise<unknown> = Promise.resolve();

/** Wraps a request that replaces the session. Others may be refused meanwhile, which must not look like its end. */
export function whileSessionRenews<Reply>(request: Promise<Reply>): Promise<Reply> {
  renewal = request.catch(() => {});
  return request;
}

/** A session can end at any moment: it expires, or an admin removes the account. */
async function signInIfEnded(error: Error): Promise<void> {
  if (!hasCode(error, "unauthenticated")) return;
  await renewal;
  const ended = await api.getPulse().then(
    () => false,
    (again) => hasCode(again, "unauthenticated"),
  );
  if (ended) location.assign(withQuery("/sign-in", { next: location.pathname + location.search }));
}

export function createQueryClient(): QueryClient {
  return new QueryClient({
    queryCache: new QueryCache({ onError: signInIfEnded }),
    mutationCache: new MutationCache({ onError: signInIfEnded }),
    defaultOptions: {
      // The pulse says when data is stale. Orgate is often on this machine, so being offline is no reason to wait.
      queries: { staleTime: Infinity, retry: false, networkMode: "always" },
      hydrate: { deserializeData: JSON.parse },
      mutations: { networkMode: "always" },
    },
  });
}
