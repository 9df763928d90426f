import {
  useMutation,
  type UseMutationResult,
  useQuery,
  useQueryClient,
  type UseQueryOptions,
  type UseQueryResult,
} from "@tanstack/react-query";
import type { ReadName, ReplyOf } from "@/lib/server/api-types";
import { type Arguments, send } from "./client";
import type { Topic } from "./pulse";
import { readKey } from "./read-key";

/** Reads an operation's reply, and reads it again whenever one of its topics changes. */
export function useApi<Name extends ReadName, Data = ReplyOf<Name>>(
  topic: Topic | Topic[],
  name: Name,
  ...[input, options]: Arguments<Name, Omit<UseQueryOptions<ReplyOf<Name>, Error, Data>, "queryKey" | "queryFn">>
): UseQueryResult<NoInfer<Data>> {
  return useQuery({
    queryKey: readKey(topic, name, input),
    queryFn: () => send<ReplyOf<Name>>(name, input),
    ...options,
  });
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
  write: (input: Input) => Promise<Reply>,
  onDone?: (reply: Reply) => void,
): UseMutationResult<Reply, Error, Input> {
  const refresh = useRefresh();
  return useMutation({
    mutationFn: (input) => write(input),
    async onSuccess(reply) {
      await refresh();
      onDone?.(reply);
    },
  });
}
