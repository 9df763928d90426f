import * as z from "zod";
import { changeOperation } from "@/lib/changes/change-operation";
import { boundAgent } from "@/lib/core/actor";
import type { Snapshot } from "@/lib/home/snapshot";
import { diffEntries, type Edit } from "@/lib/policy/edits";
import { PAIR_LISTS, readPair } from "@/lib/policy/rules";
import { Draft } from "./draft";
import { agentAsSeen } from "./get-agent";
import { agentRefusals } from "./refusals";

export const removeAgent = changeOperation({
  route: "DELETE /api/agents/{id}",
  summary: "Remove an agent: its reports get a new manager, its pairs end, and its folder goes to the trash",
  roles: ["admin", "manager"],
  input: { id: z.string(), reassign_to: z.string().optional(), revision: z.string() },
  plan(context, snapshot, { id, reassign_to, revision }) {
    const { display_name, editable } = agentAsSeen(context, snapshot, id, revision);
    // Anyone else's reports may be hidden from a manager, and the refusals further on would name them.
    if (!editable) throw agentRefusals.removal_outside_team({ agent: boundAgent(context.actor)! });
    const org = snapshot.requireOrg();
    const draft = new Draft(snapshot);
    const reports = org.reportsOf(id).filter((report) => report !== id && snapshot.has(report));
    if (reports.length > 0) {
      if (reassign_to === undefined) throw agentRefusals.reports_need_manager({ id, reports: reports.length });
      handOver(draft, id, reports, draft.manager(context.actor, reassign_to));
    }
    draft.describe(id, "");
    draft.edits.push(...endPairs(snapshot, id));
    if (snapshot.hasFolder(id)) draft.edits.push({ type: "folder", id, before: { display_name }, after: null });
    draft.edits.push({ type: "row", id, before: org.rows.get(id) ?? null, after: null });
    return draft.propose("remove_agent");
  },
});

/** A successor from inside the team steps up into the leaver's place. */
function handOver(draft: Draft, leaver: string, reports: readonly string[], successor: string): void {
  const org = draft.snapshot.requireOrg();
  for (const report of reports) if (report !== successor) draft.update(report, { reports_to: successor });
  if (!org.walkUp(successor).includes(leaver)) return;
  const above = org.managerOf(leaver);
  const staysAbove = draft.snapshot.has(above) && above !== leaver && !org.walkUp(above).includes(leaver);
  draft.update(successor, { reports_to: staysAbove ? above : "" });
}

function endPairs(snapshot: Snapshot, id: string): Edit[] {
  const config = snapshot.requireConfig();
  return PAIR_LISTS.flatMap((list) => {
    const remaining = config[list].filter((entry) => !readPair(entry)?.includes(id));
    return diffEntries(list, config[list], remaining);
  });
}
