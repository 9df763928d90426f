import * as z from "zod";
import { changeOperation } from "@/lib/changes/change-operation";
import { ADMINS } from "@/lib/core/operation";
import { orThrow } from "@/lib/files/watched";
import { visibleAgent } from "@/lib/visibility";
import { describeAgent } from "./get-agent";
import { agentRefusals } from "./refusals";

const switchable = z.enum(["active", "paused"]);

/** It takes no revision: a pause must not fail because someone else has just moved the agent. */
export const setStatus = changeOperation({
  route: "PUT /api/agents/{id}/status",
  summary: "Pause an agent, or resume it",
  roles: ADMINS,
  input: { id: z.string(), status: switchable },
  plan({ actor }, snapshot, { id, status }) {
    visibleAgent(actor, snapshot, id);
    const current = orThrow(snapshot.profile(id))?.status;
    if (current === undefined) throw agentRefusals.no_agent_folder({ id });
    // Resuming would bring back an agent that DuDuClaw has removed.
    if (!switchable.safeParse(current).success) throw agentRefusals.other_status({ id, current });
    return {
      action: status === "paused" ? "pause_agent" : "resume_agent",
      edits: [{ type: "status", id, before: current, after: status }],
    };
  },
  reply: (context, { id }) => describeAgent(context, id),
});
