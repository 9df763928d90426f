import type { Context } from "@/lib/core/operation";
import { recipientsOf } from "@/lib/grants/tool-request";
import type { Snapshot } from "@/lib/home/snapshot";
import { RESTRICTIONS } from "@/lib/policy/explain";
import { refusalOf } from "./grant-refusals";
import { requireAllowed } from "./hand-over";
import { runGrantOf } from "./issue-grant";
import { auditToolDenial, toolDenial } from "./judge-tool";

/** Refuses, and audits, an MCP call that the agent's capabilities, a forbid or its run's grant rule out. */
export async function checkToolCall(
  context: Context,
  tool: string,
  args: unknown,
  snapshot: Snapshot = context.instance.home.snapshot(),
): Promise<void> {
  const { instance, actor } = context;
  if (actor.role !== "agent") return;
  const worker = { agent: actor.agent, grant: runGrantOf(actor) };
  const use = { tool, args: { ...(args as object) } };
  const denial = toolDenial(instance, worker, use, { snapshot });
  if (!denial) return;
  // A forbid on every action meets a hand-over here first. The gate's reason comes before it, as it does in Explain.
  if (RESTRICTIONS.some((reason) => reason === denial.verdict.reason))
    for (const target of recipientsOf(use))
      await requireAllowed(context, tool, { sender: actor.agent, target, mayBeSelf: true });
  await auditToolDenial(instance.dir, denial);
  throw refusalOf(denial.verdict);
}
