import { auditEvent } from "@/lib/audit/event";
import { NOBODY } from "@/lib/core/actor";
import type { Instance } from "@/lib/core/instance";
import type { Via } from "@/lib/core/operation";
import { agentsIn, type Edit } from "@/lib/policy/edits";
import { agentsTouchedBy } from "@/lib/policy/touched-agents";

const EDITS_LISTED = 20;
const LONGEST_EDIT_LISTED = 2000;

type Recorded = {
  actor: string;
  via: Via;
  action: string;
  edits: Edit[];
  note?: string;
  gained?: number;
  lost?: number;
};

/** Logs the history entry `id`, under every agent that it touches. */
export function auditChange(instance: Instance, change: Recorded, id: number): Promise<void> {
  const { actor, via, action, note, edits, gained, lost } = change;
  const [agent, another] = agentsIn(edits);
  const listed = edits.slice(0, EDITS_LISTED).map(inBrief);
  return auditEvent(
    { instance, via, actor: { ...NOBODY, name: actor } },
    {
      type: "org_changed",
      agent: another ? "" : agent,
      touched: agentsTouchedBy(edits),
      severity: via === "outside" ? "warning" : "info",
      details: { change_id: id, action, note, gained, lost, edit_count: edits.length, edits: listed },
    },
  );
}

/** An edit can run to megabytes, which would make the row too long to be read. The history has all of it. */
function inBrief(edit: Edit): object {
  const isLong = edit.type === "policies" || JSON.stringify(edit).length > LONGEST_EDIT_LISTED;
  return isLong ? { type: edit.type, id: agentsIn([edit])[0] } : edit;
}
