import { auditEvent } from "@/lib/audit/event";
import type { Context } from "@/lib/core/operation";

/** One event for all of them, since a whole org can disappear at once. */
export async function auditAgents(
  context: Pick<Context, "instance" | "actor" | "via">,
  type: "agent_suspended" | "agent_resumed" | "agent_access_ended",
  agents: readonly string[],
): Promise<void> {
  if (agents.length === 0) return;
  await auditEvent(context, { type, agent: agents.length === 1 ? agents[0] : "", touched: agents });
}
