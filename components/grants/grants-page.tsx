"use client";

import { keepPreviousData } from "@tanstack/react-query";
import { KeyRound, Plus } from "lucide-react";
import { parseAsInteger, parseAsString, parseAsStringLiteral, useQueryStates } from "nuqs";
import { type ReactNode, useState } from "react";
import { AgentPicker } from "@/components/agents/agent-picker";
import { withQuery } from "@/components/api/client";
import { useApi } from "@/components/api/use-api";
import { useViewer } from "@/components/api/viewer";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { useT } from "@/components/ui/language";
import { PageHeader } from "@/components/ui/page-header";
import { QueryBoundary } from "@/components/ui/query-boundary";
import { Tabs } from "@/components/ui/tabs";
import type { GrantView } from "@/lib/operations/grants/grant-view";
import type { listGrants } from "@/lib/operations/grants/list-grants";
import type { Reply } from "@/lib/operations/operation";
import { GrantDetails } from "./grant-details";
import { GrantForm } from "./grant-form";
import { GrantTable } from "./grant-table";
import { text } from "./text";

const TABS = ["active", "expiring", "ended"] as const;
const PARAMETERS = {
  state: parseAsStringLiteral(TABS).withDefault("active"),
  agent: parseAsString,
  before: parseAsInteger,
  grant: parseAsString,
};
/** A grant expires with no write for the pulse to notice. */
const CLOCK_MS = 15_000;

export function GrantsPage(): ReactNode {
  const t = useT();
  const { isAdmin } = useViewer();
  const [{ grant, ...filter }, set] = useQueryStates(PARAMETERS);
  const [creating, setCreating] = useState<{ parent?: GrantView }>();
  const grants = useApi<Reply<typeof listGrants>>(["store", "org"], withQuery("/api/grants", filter), {
    placeholderData: keepPreviousData,
    refetchInterval: CLOCK_MS,
  });
  const open = (id: string | null): void => void set({ grant: id });

  return (
    <>
      <PageHeader
        title={t(text.title)}
        description={t(text.description)}
        actions={
          <>
            <AgentPicker
              label={t(text.filter)}
              noneLabel={t(text.everyone)}
              value={filter.agent}
              onChange={(agent) => set({ agent: agent || null, before: null })}
              className="w-52!"
            />
            {isAdmin && (
              <Button variant="primary" icon={Plus} onClick={() => setCreating({})}>
                {t(text.create)}
              </Button>
            )}
          </>
        }
      />
      <Tabs
        label={t(text.state)}
        value={filter.state}
        onChange={(state) => set({ state, before: null })}
        tabs={TABS.map((value) => ({ value, label: t(text.tabs[value]), count: grants.data?.counts[value] }))}
      >
        <QueryBoundary query={grants}>
          {({ items, next }) => (
            <>
              {items.length > 0 ? (
                <GrantTable grants={items} onOpen={open} />
              ) : (
                <EmptyState
                  icon={KeyRound}
                  title={t(text.empty[filter.state])}
                  description={filter.state === "active" && t(text.emptyHint)}
                />
              )}
              <div className="flex justify-end gap-2 empty:hidden">
                {filter.before !== null && <Button onClick={() => set({ before: null })}>{t(text.newest)}</Button>}
                {next !== null && <Button onClick={() => set({ before: next })}>{t(text.older)}</Button>}
              </div>
            </>
          )}
        </QueryBoundary>
      </Tabs>
      {grant && !creating && (
        <GrantDetails
          id={grant}
          onOpen={open}
          onPassOn={(parent) => setCreating({ parent })}
          onClose={() => open(null)}
        />
      )}
      {creating && (
        <GrantForm
          parent={creating.parent}
          onClose={() => setCreating(undefined)}
          onCreated={(id) => {
            setCreating(undefined);
            open(id);
          }}
        />
      )}
    </>
  );
}
