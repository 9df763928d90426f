"use client";

import { useInfiniteQuery } from "@tanstack/react-query";
import { History } from "lucide-react";
import { parseAsInteger, parseAsString, useQueryStates } from "nuqs";
import type { ReactNode } from "react";
import { AgentPicker } from "@/components/agents/agent-picker";
import { api, withQuery } from "@/components/api/client";
import { useApi } from "@/components/api/use-api";
import { useViewer } from "@/components/api/viewer";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { useT } from "@/components/ui/language";
import { PageHeader } from "@/components/ui/page-header";
import { QueryBoundary } from "@/components/ui/query-boundary";
import type { HistoryEntry } from "@/lib/operations/history/entries";
import type { HistoryPage as Page } from "@/lib/operations/history/list-history";
import { EntryCard } from "./entry-card";
import { RestoreNotice } from "./restore-notice";
import { text } from "./text";

const PAGE_SIZE = 20;
const PARAMS = { agent: parseAsString, change: parseAsInteger };

export function HistoryPage(): ReactNode {
  const t = useT();
  const { role } = useViewer();
  const [{ agent, change }, setParams] = useQueryStates(PARAMS);
  const picker = (
    <div className="w-64">
      <AgentPicker
        label={t(text.employee)}
        noneLabel={t(text.everyone)}
        value={agent}
        onChange={(id) => setParams({ agent: id || null })}
      />
    </div>
  );
  return (
    <>
      <PageHeader
        title={t(text.title)}
        description={t(role === "manager" ? text.ownTeam : text.description)}
        back={change === null ? undefined : { href: "/history", label: t(text.showAll) }}
        actions={change === null && picker}
      />
      <RestoreNotice />
      {change === null ? <Entries agent={agent} /> : <OneEntry id={change} />}
    </>
  );
}

function OneEntry({ id }: { id: number }): ReactNode {
  const entry = useApi<HistoryEntry>("store", `/api/history/${id}`);
  return <QueryBoundary query={entry}>{(loaded) => <EntryCard key={id} entry={loaded} />}</QueryBoundary>;
}

function Entries({ agent }: { agent: string | null }): ReactNode {
  const t = useT();
  const history = useInfiniteQuery({
    queryKey: ["store", "history", agent],
    queryFn: ({ pageParam: before }) =>
      api<Page>("GET", withQuery("/api/history", { agent, before, limit: PAGE_SIZE })),
    initialPageParam: null as Page["next"],
    getNextPageParam: ({ next }) => next,
    select: ({ pages }) => pages.flatMap(({ items }) => items),
  });
  return (
    <QueryBoundary query={history}>
      {(entries) =>
        entries.length === 0 ? (
          <EmptyState icon={History} title={t(text.empty)} description={t(text.emptyHint)} />
        ) : (
          <div className="divide-y border-t">
            {entries.map((entry) => (
              <EntryCard key={entry.id} entry={entry} />
            ))}
            {history.hasNextPage && (
              <div className="pt-4 text-center">
                <Button pending={history.isFetchingNextPage} onClick={() => history.fetchNextPage()}>
                  {t(text.older)}
                </Button>
              </div>
            )}
          </div>
        )
      }
    </QueryBoundary>
  );
}
