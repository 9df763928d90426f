import {
  useMutation,
  type UseMutationResult,
  useQuery,
  useQueryClient,
  type UseQueryOptions,
  type UseQueryResult,
} from "@tanstack/react-query";
import { api } from "./client";
import type { Topic } from "./pulse";

/** Reads `path`, and reads it again whenever one of its topics changes. */
export function useApi<Reply>(
  topic: Topic | Topic[],
  path: string,
  options?: Omit<UseQueryOptions<Reply>, "queryKey" | "queryFn">,
): UseQueryResult<Reply> {
  return useQuery({ queryKey: [topic, path], queryFn: () => api<Reply>("GET", path), ...options });
}

/** Reads again whatever is on the page, without waiting for the pulse. */
export function useRefresh(): () => Promise<void> {
  const queries = useQueryClient();
  return () => queries.invalidateQueries({ predicate: ({ meta }) => !meta?.frozen });
}

/**
 * A write that needs no review, such as revoking a token. It stays pending until the page shows its result.
 * Changes to the org and its rules go through `ReviewDialog` instead.
 */
export function useAction<Input = void, Reply = unknown>(
  send: (input: Input) => Promise<Reply>,
  onDone?: (reply: Reply) => void,
): UseMutationResult<Reply, Error, Input> {
  const refresh = useRefresh();
  return useMutation({
    mutationFn: (input) => send(input),
    async onSuccess(reply) {
      await refresh();
      onDone?.(reply);
    },
  });
}
