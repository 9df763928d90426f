"use client";

import { Plus, Zap } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Handover, Party } from "@/components/agents/parties";
import { api } from "@/components/api/client";
import { useApi } from "@/components/api/use-api";
import { useViewer } from "@/components/api/viewer";
import { Button } from "@/components/ui/button";
import { Code } from "@/components/ui/code";
import { EmptyState } from "@/components/ui/empty-state";
import { useT } from "@/components/ui/language";
import { PageHeader } from "@/components/ui/page-header";
import { QueryBoundary } from "@/components/ui/query-boundary";
import type { AutopilotRule } from "@/lib/operations/autopilot/rules";
import { RecurringRow } from "../recurring-row";
import { WORK_TOPICS } from "../topics";
import { OpenWork } from "../work-dialog";
import { RuleDialog } from "./rule-dialog";
import { eventText, filterText, text } from "./text";

function When({ rule: { event, filter, agent_id } }: { rule: AutopilotRule }): ReactNode {
  const t = useT();
  return (
    <>
      <Handover target={agent_id}>{t(eventText[event])}</Handover>
      {filter && (
        <p className="text-xs text-muted">
          {t(filterText[event])} {event === "webhook" ? <Code>{filter}</Code> : <Party id={filter} />}
        </p>
      )}
    </>
  );
}

export function AutopilotPage(): ReactNode {
  const t = useT();
  const { isAdmin } = useViewer();
  const [editing, setEditing] = useState<{ rule?: AutopilotRule }>();
  const rules = useApi(WORK_TOPICS, "listAutopilotRules");
  const add = isAdmin && (
    <Button variant="primary" icon={Plus} onClick={() => setEditing({})}>
      {t(text.addRule)}
    </Button>
  );
  return (
    <>
      <PageHeader title={t(text.title)} description={t(text.description)} actions={add} />
      <QueryBoundary query={rules}>
        {({ items }) =>
          items.length === 0 ? (
            <EmptyState icon={Zap} title={t(text.empty)} description={t(text.emptyHint)} />
          ) : (
            <ul aria-label={t(text.title)} className="divide-y rounded-lg border">
              {items.map((rule) => (
                <RecurringRow
                  key={rule.id}
                  item={rule}
                  on={rule.enabled}
                  onSwitch={(enabled) => api.updateAutopilotRule({ id: rule.id, enabled })}
                  onRemove={() => api.deleteAutopilotRule({ id: rule.id })}
                  editable={isAdmin}
                  onEdit={() => setEditing({ rule })}
                  trigger={<When rule={rule} />}
                  instructions={rule.prompt}
                />
              ))}
            </ul>
          )
        }
      </QueryBoundary>
      {editing && <RuleDialog rule={editing.rule} onClose={() => setEditing(undefined)} />}
      <OpenWork />
    </>
  );
}
