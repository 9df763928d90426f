import { keepPreviousData, useInfiniteQuery, type UseInfiniteQueryResult } from "@tanstack/react-query";
import { api, withQuery } from "./client";
import type { Topic } from "./pulse";

interface Page {
  items: unknown[];
  next: number | null;
}

/** A list that is read a page at a time. Its data is the first page's reply, with the items of all pages so far. */
export function usePages<Reply extends Page>(
  topic: Topic | Topic[],
  path: string,
  options?: { refetchInterval: number },
): UseInfiniteQueryResult<Reply> {
  return useInfiniteQuery({
    queryKey: [topic, path, "pages"],
    queryFn: ({ pageParam }) => api<Reply>("GET", withQuery(path, { before: pageParam })),
    initialPageParam: null as Page["next"],
    getNextPageParam: ({ next }) => next,
    select: ({ pages }) => ({ ...pages[0]!, items: pages.flatMap(({ items }) => items) }),
    placeholderData: keepPreviousData,
    ...options,
  });
}
