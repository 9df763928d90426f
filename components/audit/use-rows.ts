import { keepPreviousData, useInfiniteQuery, useQuery, useQueryClient } from "@tanstack/react-query";
import { useEffect, useMemo } from "react";
import { api } from "@/components/api/client";
import type { AuditItem, AuditPage } from "@/lib/operations/audit/list-audit";
import type { InputOf } from "@/lib/server/api-types";

const PAGE_SIZE = 100;
/** With more new rows than this, the list starts over from the newest. */
const LONGEST_TAIL = 5000;

type Tail = Pick<AuditPage, "items" | "latest">;

export interface Rows {
  /** Undefined until the first page is here. */
  data: AuditItem[] | undefined;
  error: Error | null;
  isFetching: boolean;
  refetch(): unknown;
  skipped: number;
  losses: AuditPage["losses"];
  hasMore: boolean;
  loadMore(): void;
  /** How far a search has come, while it has found less than a page. */
  progress?: number;
}

/** The matching rows: older ones a page at a time and, while `live`, new ones as they are logged. */
export function useRows(filters: InputOf<"exportAudit">, live: boolean): Rows {
  const queries = useQueryClient();
  const listKey = ["audit-rows", filters];
  const list = useInfiniteQuery({
    queryKey: listKey,
    queryFn: ({ pageParam: before, signal }) => api.listAudit({ ...filters, before, limit: PAGE_SIZE }, signal),
    initialPageParam: null as AuditPage["next"],
    getNextPageParam: ({ next }) => next,
    // The table stays while someone types.
    placeholderData: keepPreviousData,
    gcTime: 0,
    meta: { frozen: true },
  });
  const pages = list.data?.pages;
  const loaded = pages !== undefined && !list.isPlaceholderData;

  const tailKey = ["audit", "tail", filters, pages?.[0]?.latest];
  async function readTail({ signal }: { signal: AbortSignal }): Promise<Tail> {
    const soFar = queries.getQueryData<Tail>(tailKey) ?? { items: [], latest: pages![0]!.latest };
    const added = await api.listAudit({ ...filters, after: soFar.latest, limit: 1000 }, signal);
    if (added.next || soFar.items.length > LONGEST_TAIL) void queries.resetQueries({ queryKey: listKey });
    return { items: [...added.items, ...soFar.items], latest: added.latest };
  }
  const tail = useQuery({ queryKey: tailKey, queryFn: readTail, enabled: live && loaded, gcTime: 0 });

  // The server answers a long search in parts, so a short page is followed up at once.
  const { hasNextPage, isFetching, isError, fetchNextPage } = list;
  const searching = loaded && hasNextPage && !isError && pages!.at(-1)!.items.length < PAGE_SIZE;
  useEffect(() => {
    if (searching && !isFetching) void fetchNextPage();
  }, [searching, isFetching, fetchNextPage, pages]);

  const data = useMemo(() => pages && [tail.data, ...pages].flatMap((part) => part?.items ?? []), [pages, tail.data]);
  return {
    data,
    error: list.error ?? tail.error,
    isFetching,
    refetch: () => queries.resetQueries({ queryKey: listKey }),
    skipped: pages?.reduce((sum, { skipped }) => sum + skipped, 0) ?? 0,
    losses: pages?.[0]?.losses,
    hasMore: hasNextPage || !loaded,
    loadMore: () => void (hasNextPage && !isFetching && !isError && fetchNextPage()),
    progress: searching ? pages!.at(-1)!.progress : undefined,
  };
}
