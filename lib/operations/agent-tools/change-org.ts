import { logToolCall } from "@/lib/audit/hand-overs";
import type { Saved } from "@/lib/changes/change-operation";
import { isRefusal, Refusal } from "@/lib/common/refusal";
import { call, type Context } from "@/lib/core/operation";
import { senderOf } from "@/lib/gate/hand-over";
import { createAgent } from "@/lib/operations/agents/create-agent";
import type { AgentFields } from "@/lib/operations/agents/draft";
import { describeAgent, type AgentDetail } from "@/lib/operations/agents/get-agent";
import { updateAgent } from "@/lib/operations/agents/update-agent";
import { hasPermission } from "@/lib/policy/decide";
import { permissionOff } from "@/lib/policy/explain";

type Changed = AgentDetail & Saved;

export function createAsAgent(context: Context, id: string, fields: AgentFields): Promise<Changed> {
  return logged(context, "create_agent", id, async () => {
    const agent = senderOf(context);
    if (!hasPermission(context.instance.home.snapshot().permissionsOf(agent), "can_create_agents"))
      throw new Refusal("permission_denied", 403, permissionOff(agent, "can_create_agents"));
    return (await call(createAgent, context, { id, ...fields })) as Changed;
  });
}

export function updateAsAgent(context: Context, id: string, fields: AgentFields): Promise<Changed> {
  return logged(context, "agent_update", id, async () => {
    const { revision } = describeAgent(context, id);
    return (await call(updateAgent, context, { id, revision, ...fields })) as Changed;
  });
}

/** Runs an agent's change to the org, and leaves one row in tool_calls.jsonl whichever way it goes. */
async function logged<Result>(
  context: Context,
  path: string,
  target: string,
  change: () => Promise<Result>,
): Promise<Result> {
  const { dir, home } = context.instance;
  const sender = senderOf(context);
  const attempt = { sender, target, path, policy: home.snapshot().rules.policy };
  try {
    const result = await change();
    await logToolCall(dir, sender, { ...attempt, reason: "within_reach" });
    return result;
  } catch (error) {
    if (isRefusal(error)) await logToolCall(dir, sender, { ...attempt, reason: error.code }, "org_placement_denied");
    throw error;
  }
}
