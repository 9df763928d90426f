import * as z from "zod";
import { changeOperation } from "@/lib/changes/change-operation";
import { ADMINS } from "@/lib/core/operation";
import { orThrow } from "@/lib/files/watched";
import { managerId, UNPLACED } from "@/lib/policy/org";
import { visibleAgent } from "@/lib/visibility";
import { Draft } from "./draft";
import { describeAgent } from "./get-agent";

/** Adds the edits that make org.toml say what an agent's own file claims. */
export function adoptMirror(draft: Draft, id: string): void {
  const mirror = orThrow(draft.snapshot.profile(id))?.mirror;
  const { department } = mirror ?? UNPLACED;
  const reports_to = managerId(mirror?.reports_to ?? "");
  if (!draft.snapshot.requireOrg().rows.has(id)) {
    draft.edits.push({
      type: "row",
      id,
      before: null,
      after: { reports_to, department: draft.department(department) },
    });
  } else if (mirror) draft.update(id, { reports_to, department });
}

export const adoptAgent = changeOperation({
  route: "POST /api/agents/{id}/adopt",
  summary: "Take an agent's manager and department from its own agent.toml into org.toml",
  roles: ADMINS,
  input: { id: z.string() },
  plan({ actor }, snapshot, { id }) {
    visibleAgent(actor, snapshot, id);
    const draft = new Draft(snapshot);
    adoptMirror(draft, id);
    return draft.propose("adopt_agent");
  },
  reply: (context, { id }) => describeAgent(context, id),
});
