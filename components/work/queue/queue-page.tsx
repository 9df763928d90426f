"use client";

import { ListOrdered, Send, X } from "lucide-react";
import { parseAsString, parseAsStringLiteral, useQueryStates } from "nuqs";
import { type ReactNode, useState } from "react";
import { AgentFilter } from "@/components/agents/agent-filter";
import { usePages } from "@/components/api/use-pages";
import { useViewer } from "@/components/api/viewer";
import { Button } from "@/components/ui/button";
import { common } from "@/components/ui/common-text";
import { EmptyState } from "@/components/ui/empty-state";
import { Select } from "@/components/ui/input";
import { useT } from "@/components/ui/language";
import { Options } from "@/components/ui/options";
import { PageHeader } from "@/components/ui/page-header";
import { QueryBoundary } from "@/components/ui/query-boundary";
import { Tabs } from "@/components/ui/tabs";
import { WORK_SOURCES, WORK_STATES, type WorkSource, type WorkState } from "@/lib/policy/work";
import { sourceText, workText } from "../text";
import { WORK_TOPICS } from "../topics";
import { OpenWork } from "../work-dialog";
import { DispatchStatus } from "./dispatch-status";
import { SendDialog } from "./send-dialog";
import { text } from "./text";
import { WorkTable } from "./work-table";

type Tab = keyof typeof text.tabs;
const STATES_IN: Record<Tab, readonly WorkState[]> = {
  all: WORK_STATES,
  waiting: ["pending", "queued"],
  running: ["running"],
  done: ["done"],
  failed: ["failed", "interrupted"],
  refused: ["refused"],
  cancelled: ["cancelled"],
};
const TABS = Object.keys(STATES_IN) as Tab[];
const ADDRESS = {
  tab: parseAsStringLiteral(TABS).withDefault("all"),
  agent: parseAsString,
  source: parseAsStringLiteral(WORK_SOURCES),
  source_id: parseAsString,
};

export function QueuePage(): ReactNode {
  const t = useT();
  const { readOnly } = useViewer();
  const [sending, setSending] = useState(false);
  const [{ tab, ...filters }, setAddress] = useQueryStates(ADDRESS);
  const pages = usePages(WORK_TOPICS, "listWork", { state: STATES_IN[tab].join(), ...filters });
  const filtered = Object.values(filters).some(Boolean);
  const countIn = (which: Tab): number =>
    STATES_IN[which].reduce((sum, state) => sum + (pages.data?.counts[state] ?? 0), 0);

  const sendButton = !readOnly && (
    <Button variant="primary" icon={Send} onClick={() => setSending(true)}>
      {t(text.send)}
    </Button>
  );
  const filterBar = (
    <div className="flex flex-wrap items-center gap-2">
      <AgentFilter value={filters.agent} onChange={(agent) => setAddress({ agent })} />
      <Select
        aria-label={t(workText.source)}
        className="w-40"
        value={filters.source ?? ""}
        onChange={({ target }) => setAddress({ source: (target.value as WorkSource) || null })}
      >
        <option value="">{t(text.anySource)}</option>
        <Options labels={sourceText} />
      </Select>
      {filters.source_id && <span className="text-muted">{t(text.oneOrigin)}</span>}
      {filtered && (
        <Button variant="ghost" icon={X} onClick={() => setAddress({ agent: null, source: null, source_id: null })}>
          {t(common.clearFilters)}
        </Button>
      )}
    </div>
  );
  const loadMore =
    pages.hasNextPage && !pages.isFetching && !pages.isError ? () => void pages.fetchNextPage() : undefined;
  const tabs = TABS.map((value) => ({ value, label: t(text.tabs[value]), count: countIn(value) }));

  return (
    <>
      <PageHeader title={t(text.title)} description={t(text.description)} actions={sendButton} />
      <DispatchStatus />
      <QueryBoundary query={pages}>
        {({ items }) =>
          countIn("all") === 0 && !filtered && !pages.isPlaceholderData ? (
            <EmptyState icon={ListOrdered} title={t(text.empty)} description={t(text.emptyHint)} />
          ) : (
            <Tabs label={t(common.status)} value={tab} onChange={(chosen) => setAddress({ tab: chosen })} tabs={tabs}>
              {filterBar}
              {tab === "refused" && <p className="max-w-3xl text-muted">{t(text.refusedEarlier)}</p>}
              {items.length === 0 ? (
                <EmptyState title={t(text.noMatch)} />
              ) : (
                <WorkTable items={items} onEndReached={loadMore} />
              )}
            </Tabs>
          )
        }
      </QueryBoundary>
      {sending && <SendDialog onClose={() => setSending(false)} />}
      <OpenWork />
    </>
  );
}
