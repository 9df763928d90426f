"use client";

import { History } from "lucide-react";
import { parseAsInteger, parseAsString, useQueryStates } from "nuqs";
import { type ReactNode, useState } from "react";
import { AgentFilter } from "@/components/agents/agent-filter";
import { useApi } from "@/components/api/use-api";
import { usePages } from "@/components/api/use-pages";
import { useViewer } from "@/components/api/viewer";
import { VanishedNotice } from "@/components/doctor/vanished-notice";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { useT } from "@/components/ui/language";
import { MoreButton } from "@/components/ui/more-button";
import { PageHeader } from "@/components/ui/page-header";
import { QueryBoundary } from "@/components/ui/query-boundary";
import { EntryCard } from "./entry-card";
import { OrgVersionsDialog } from "./org-versions-dialog";
import { RestoreNotice } from "./restore-notice";
import { text } from "./text";

const PAGE_SIZE = 20;
const PARAMS = { agent: parseAsString, change: parseAsInteger };

export function HistoryPage(): ReactNode {
  const t = useT();
  const { role, isAdmin } = useViewer();
  const [restoring, setRestoring] = useState(false);
  const [{ agent, change }, setParams] = useQueryStates(PARAMS);
  return (
    <>
      <PageHeader
        title={t(text.title)}
        description={t(role === "manager" ? text.ownTeam : text.description)}
        back={change === null ? undefined : { href: "/history", label: t(text.showAll) }}
        actions={isAdmin && <Button onClick={() => setRestoring(true)}>{t(text.earlierOrg)}</Button>}
      />
      {restoring && <OrgVersionsDialog onClose={() => setRestoring(false)} />}
      <RestoreNotice />
      <VanishedNotice />
      {change === null ? (
        <div className="space-y-4">
          <AgentFilter value={agent} onChange={(id) => setParams({ agent: id })} />
          <Entries agent={agent} />
        </div>
      ) : (
        <OneEntry id={change} />
      )}
    </>
  );
}

function OneEntry({ id }: { id: number }): ReactNode {
  const entry = useApi("store", "getHistoryEntry", { id });
  return <QueryBoundary query={entry}>{(loaded) => <EntryCard key={id} entry={loaded} />}</QueryBoundary>;
}

function Entries({ agent }: { agent: string | null }): ReactNode {
  const t = useT();
  const history = usePages("store", "listHistory", { agent, limit: PAGE_SIZE });
  return (
    <QueryBoundary query={history}>
      {({ items: entries }) =>
        entries.length === 0 ? (
          <EmptyState icon={History} title={t(text.empty)} description={t(text.emptyHint)} />
        ) : (
          <>
            <div className="divide-y border-t">
              {entries.map((entry) => (
                <EntryCard key={entry.id} entry={entry} />
              ))}
            </div>
            <MoreButton pages={history} />
          </>
        )
      }
    </QueryBoundary>
  );
}
