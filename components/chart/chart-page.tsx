"use client";

import { Keyboard, Network } from "lucide-react";
import { parseAsString, useQueryStates } from "nuqs";
import type { ReactNode } from "react";
import { AgentPicker } from "@/components/agents/agent-picker";
import { useDirectory } from "@/components/agents/directory";
import { OrgProblem } from "@/components/agents/org-problem";
import { ButtonLink, IconButton } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { EmptyState } from "@/components/ui/empty-state";
import { useT } from "@/components/ui/language";
import { PageHeader } from "@/components/ui/page-header";
import { Popover } from "@/components/ui/popover";
import { QueryBoundary } from "@/components/ui/query-boundary";
import { OrgChart } from "./org-chart";
import { text } from "./text";

const CHOICE = { agent: parseAsString, team: parseAsString };

export function ChartPage(): ReactNode {
  const t = useT();
  const query = useDirectory();
  const [choice, setChoice] = useQueryStates(CHOICE);
  const byId = query.data?.byId;
  const actions = (
    <>
      <div className="w-56">
        <AgentPicker
          value={null}
          label={t(text.find)}
          placeholder={t(text.find)}
          onChange={(agent) => setChoice({ agent })}
        />
      </div>
      <Popover
        trigger={<IconButton icon={Keyboard} label={t(text.help)} />}
        label={t(text.help)}
        className="w-80 space-y-2 p-3"
      >
        <p>{t(text.pointer)}</p>
        <p>{t(text.keys)}</p>
      </Popover>
    </>
  );

  return (
    <>
      <PageHeader title={t(text.title)} description={t(text.description)} actions={byId?.size !== 0 && actions} />
      <OrgProblem />
      {choice.agent && byId?.has(choice.agent) === false && (
        <Callout tone="warning">{t(text.notFound(choice.agent))}</Callout>
      )}
      <QueryBoundary query={query}>
        {(directory) =>
          directory.agents.length > 0 ? (
            <OrgChart directory={directory} choice={choice} choose={setChoice} />
          ) : (
            <EmptyState
              icon={Network}
              title={t(text.empty)}
              description={t(text.emptyHint)}
              action={<ButtonLink href="/employees">{t(text.openEmployees)}</ButtonLink>}
            />
          )
        }
      </QueryBoundary>
    </>
  );
}
