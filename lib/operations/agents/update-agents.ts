import * as z from "zod";
import { changeOperation } from "@/lib/changes/change-operation";
import { LIMITS } from "@/lib/common/limits";
import { visibleAgent } from "@/lib/visibility";
import { Draft } from "./draft";

export const updateAgents = changeOperation({
  route: "PATCH /api/agents",
  summary: "Give many agents the same manager or department, as one change",
  roles: ["admin", "manager"],
  input: {
    ids: z.array(z.string()).min(1).max(LIMITS.agents),
    reports_to: z.string().optional(),
    department: z.string().optional(),
  },
  plan({ actor }, snapshot, { ids, reports_to, department }) {
    const draft = new Draft(snapshot);
    const fields = { department, reports_to: reports_to === undefined ? undefined : draft.manager(actor, reports_to) };
    for (const id of new Set(ids)) draft.update(visibleAgent(actor, snapshot, id).id, fields);
    return draft.propose("bulk_update");
  },
});
