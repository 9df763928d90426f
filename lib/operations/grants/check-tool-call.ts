import type { Snapshot } from "@/lib/home/snapshot";
import type { Context } from "../operation";
import { runGrantOf } from "./issue-grant";
import { auditToolDenial, toolDenial } from "./judge-tool";
import { refusalOf } from "./refusals";

/** Refuses, and audits, an MCP call that the agent's capabilities, a forbid or its run's grant rule out. */
export async function checkToolCall(
  { runtime, actor }: Context,
  tool: string,
  args: unknown,
  snapshot: Snapshot = runtime.home.snapshot(),
): Promise<void> {
  if (actor.role !== "agent") return;
  const worker = { agent: actor.agent, grant: runGrantOf(actor) };
  const denial = toolDenial(runtime, worker, { tool, args: { ...(args as object) } }, { snapshot });
  if (!denial) return;
  await auditToolDenial(runtime.dir, denial);
  throw refusalOf(denial.verdict);
}
