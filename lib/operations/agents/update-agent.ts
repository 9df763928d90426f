import * as z from "zod";
import { changeOperation, ignored } from "@/lib/changes/change-operation";
import { Draft } from "./draft";
import { agentAsSeen, describeAgent } from "./get-agent";
import { agentRefusals } from "./refusals";

/** They may come back as they were read, but cannot be changed here. */
const FROM_AGENT_FILE = ["name", "role", "status"] as const;

export const updateAgent = changeOperation({
  route: "PATCH /api/agents/{id}",
  summary: "Change an agent's display name, description, manager or department",
  roles: ["admin", "manager", "agent"],
  input: {
    id: z.string(),
    display_name: z.string().optional(),
    description: z.string().optional(),
    reports_to: z.string().optional(),
    department: z.string().optional(),
    revision: z.string(),
    ...ignored(...FROM_AGENT_FILE, "registered", "editable", "reports", "file", "change_id", "impact", "notices"),
  },
  plan(context, snapshot, { id, display_name, description, reports_to, department, revision, ...echoed }) {
    const agent = agentAsSeen(context, snapshot, id, revision);
    const field = FROM_AGENT_FILE.find((key) => echoed[key] !== undefined && echoed[key] !== agent[key]);
    if (field) throw agentRefusals.read_only_field({ field });
    const draft = new Draft(snapshot);
    // An unchanged manager is not looked up: it may be missing, which must not block another field.
    const moves = reports_to !== undefined && reports_to !== agent.reports_to;
    draft.update(id, {
      display_name,
      department,
      reports_to: moves ? draft.manager(context.actor, reports_to) : undefined,
    });
    if (description !== undefined) draft.describe(id, description);
    return draft.propose("update_agent");
  },
  reply: (context, { id }) => describeAgent(context, id),
});
