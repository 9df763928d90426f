import * as z from "zod";
import { changeOperation } from "@/lib/changes/change-operation";
import { removedIds } from "@/lib/changes/removed-ids";
import { boundAgent } from "@/lib/core/actor";
import { flag } from "@/lib/core/operation";
import { orThrow } from "@/lib/files/watched";
import type { Snapshot } from "@/lib/home/snapshot";
import type { Folder } from "@/lib/policy/edits";
import { Draft } from "./draft";
import { describeAgent } from "./get-agent";
import { agentRefusals } from "./refusals";

export const createAgent = changeOperation({
  route: "POST /api/agents",
  summary: "Create an agent",
  // A manager is refused further on, with an answer that can be turned into a request to the admins.
  roles: ["admin", "manager", "agent"],
  status: 201,
  input: {
    id: z.string().trim(),
    display_name: z.string().optional(),
    reports_to: z.string().optional(),
    department: z.string().optional(),
    reuse_id: flag,
  },
  async plan({ actor, instance }, snapshot, { id, display_name, reports_to, department, reuse_id }) {
    const draft = new Draft(snapshot);
    const fields = {
      display_name,
      department,
      reports_to: draft.manager(actor, reports_to ?? boundAgent(actor) ?? ""),
    };
    draft.create(id, fields, actor.role === "agent" ? inheritance(snapshot, actor.agent) : undefined);
    if (actor.role === "admin" && !reuse_id && (await removedIds(instance)).has(id))
      throw agentRefusals.id_was_removed({ id });
    return draft.propose("create_agent");
  },
  reply: (context, { id }) => describeAgent(context, id),
});

/** A child can do no more than its creator, or creating one would be a way round every limit. */
function inheritance(snapshot: Snapshot, creator: string): Partial<Folder> {
  const profile = orThrow(snapshot.profile(creator));
  return { capabilities: profile?.capabilities, permissions: profile?.permissions };
}
