"use client";

import { KeyRound, Plus } from "lucide-react";
import { parseAsString, parseAsStringLiteral, useQueryStates } from "nuqs";
import { type ReactNode, useState } from "react";
import { AgentFilter } from "@/components/agents/agent-filter";
import { usePages } from "@/components/api/use-pages";
import { useViewer } from "@/components/api/viewer";
import { Button } from "@/components/ui/button";
import { common } from "@/components/ui/common-text";
import { EmptyState } from "@/components/ui/empty-state";
import { useT } from "@/components/ui/language";
import { MoreButton } from "@/components/ui/more-button";
import { PageHeader } from "@/components/ui/page-header";
import { QueryBoundary } from "@/components/ui/query-boundary";
import { Tabs } from "@/components/ui/tabs";
import type { GrantView } from "@/lib/operations/grants/grant-view";
import { GrantDetails } from "./grant-details";
import { GrantForm } from "./grant-form";
import { CLOCK_MS } from "./grant-parts";
import { GrantTable } from "./grant-table";
import { text } from "./text";

const TABS = ["active", "expiring", "ended"] as const;
const PARAMETERS = {
  state: parseAsStringLiteral(TABS).withDefault("active"),
  agent: parseAsString,
  grant: parseAsString,
};
export function GrantsPage(): ReactNode {
  const t = useT();
  const { isAdmin } = useViewer();
  const [{ grant, ...filter }, set] = useQueryStates(PARAMETERS);
  const [adding, setAdding] = useState<{ parent?: GrantView }>();
  const grants = usePages(["store", "org"], "listGrants", filter, { refetchInterval: CLOCK_MS });
  const open = (id: string | null): void => void set({ grant: id });
  const add = isAdmin && (
    <Button variant="primary" icon={Plus} onClick={() => setAdding({})}>
      {t(text.add)}
    </Button>
  );

  return (
    <>
      <PageHeader title={t(text.title)} description={t(text.description)} actions={add} />
      <Tabs
        label={t(common.status)}
        value={filter.state}
        onChange={(state) => set({ state })}
        tabs={TABS.map((value) => ({ value, label: t(text.tabs[value]), count: grants.data?.counts[value] }))}
      >
        <AgentFilter value={filter.agent} onChange={(agent) => set({ agent })} />
        <QueryBoundary query={grants}>
          {({ items }) =>
            items.length > 0 ? (
              <GrantTable grants={items} onOpen={open} />
            ) : (
              <EmptyState
                icon={KeyRound}
                title={t(text.empty[filter.state])}
                description={filter.state === "active" && t(text.emptyHint)}
              />
            )
          }
        </QueryBoundary>
        <MoreButton pages={grants} />
      </Tabs>
      {grant && !adding && (
        <GrantDetails
          id={grant}
          onOpen={open}
          onPassOn={(parent) => setAdding({ parent })}
          onClose={() => open(null)}
        />
      )}
      {adding && (
        <GrantForm
          parent={adding.parent}
          onClose={() => setAdding(undefined)}
          onAdded={(id) => {
            setAdding(undefined);
            open(id);
          }}
        />
      )}
    </>
  );
}
