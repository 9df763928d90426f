import { keepPreviousData, useInfiniteQuery, type UseInfiniteQueryResult } from "@tanstack/react-query";
import { api, withQuery } from "@/components/api/client";
import type { Topic } from "@/components/api/pulse";
import type { Page } from "@/lib/operations/work/lists";

/** Work is kept in the database, but who sees it and what it waits for depend on the org. */
export const WORK_TOPICS: Topic[] = ["store", "org"];

/** A list that is read a page at a time. Its data is the first page's reply, with the items of all pages so far. */
export function usePages<Reply extends Page<unknown>>(path: string): UseInfiniteQueryResult<Reply> {
  return useInfiniteQuery({
    queryKey: [WORK_TOPICS, path, "pages"],
    queryFn: ({ pageParam }) => api<Reply>("GET", withQuery(path, { before: pageParam })),
    initialPageParam: null as number | null,
    getNextPageParam: ({ next }) => next,
    select: ({ pages }) => ({ ...pages[0]!, items: pages.flatMap(({ items }) => items) }),
    placeholderData: keepPreviousData,
  });
}
