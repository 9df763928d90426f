import { keepPreviousData, useInfiniteQuery, type UseInfiniteQueryResult } from "@tanstack/react-query";
import type { Page } from "@/lib/core/paging";
import type { ListName, ReplyOf } from "@/lib/server/api-types";
import { type Arguments, send } from "./client";
import type { Topic } from "./pulse";
import { readKey } from "./read-key";

/** A list that is read a page at a time. Its data is the first page's reply, with the items of all pages so far. */
export function usePages<Name extends ListName>(
  topic: Topic | Topic[],
  name: Name,
  ...[input, options]: Arguments<Name, { refetchInterval: number }>
): UseInfiniteQueryResult<ReplyOf<Name>> {
  return useInfiniteQuery({
    queryKey: [...readKey(topic, name, input), "pages"],
    queryFn: ({ pageParam: before }) => send<Page<unknown>>(name, input, { query: { before } }),
    initialPageParam: null as number | null,
    getNextPageParam: ({ next }) => next,
    select: ({ pages }) => ({ ...pages[0]!, items: pages.flatMap(({ items }) => items) }) as ReplyOf<Name>,
    placeholderData: keepPreviousData,
    ...options,
  });
}
