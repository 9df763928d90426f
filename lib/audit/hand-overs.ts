import type { Text } from "@/lib/common/text";
import type { Context } from "@/lib/core/operation";
import { appendSecurityEvents, appendToolCall, type SecurityRow, type ToolCallRow } from "./log";

/** One try at handing work over. `path` is the tool or the channel that it came through. */
export type Attempt = { sender: string; target: string; reason: string; policy: string | null; path: string };
type Denial = Attempt & { cause: Text; task_id?: string };

// The verdict stands whether or not its row can be written.
const reportLoss = (error: Error): void => console.error(`A row is missing from the audit log. ${error.message}`);

function securityRow(
  event_type: string,
  severity: SecurityRow["severity"],
  attempt: Attempt,
  more: object = {},
): SecurityRow {
  const { sender, target, reason, policy, path } = attempt;
  const details = { sender, target, reason, policy: policy ?? "unavailable", path_kind: path, ...more };
  return { event_type, agent_id: target, severity, details };
}

/** A denial as security_audit.jsonl holds it. */
export function denialRow(denial: Denial): SecurityRow {
  return securityRow("delegation_denied", "warning", denial, {
    task_id: denial.task_id ?? null,
    message: denial.cause.en,
  });
}

/** A row of tool_calls.jsonl. It names the parties, and never holds the work's text. */
export function logToolCall(
  dir: string,
  caller: string,
  tool_name: string,
  success: boolean,
  attempt: Attempt,
): Promise<void> {
  const { sender, target, reason, policy, path } = attempt;
  const row: ToolCallRow = {
    agent_id: caller,
    tool_name,
    params_summary: `${path}: ${sender} -> ${target}`,
    success,
    target,
    reason,
    policy: policy ?? "unavailable",
    path_kind: path,
  };
  return appendToolCall(dir, row).catch(reportLoss);
}

export function logDispatchDenial(dir: string, denial: Denial): Promise<void> {
  return appendSecurityEvents(dir, [denialRow(denial)]).catch(reportLoss);
}

/** Rows of security_audit.jsonl, in one append, each naming the person or the token that asked. */
export function logAsked({ instance, actor }: Context, rows: readonly SecurityRow[]): Promise<void> {
  const named = rows.map((row) => ({ ...row, details: { ...row.details, actor: actor.name } }));
  return appendSecurityEvents(instance.dir, named).catch(reportLoss);
}

/** An agent's own calls go to tool_calls.jsonl, and everyone else's to security_audit.jsonl. */
export function logDenial(context: Context, denial: Denial): Promise<void> {
  const { instance, actor } = context;
  if (actor.role === "agent") return logToolCall(instance.dir, actor.agent, "delegation_denied", false, denial);
  return logAsked(context, [denialRow(denial)]);
}

/** A claim hands work over in the name of the task's creator, which only a row of security_audit.jsonl can show. */
export function logHandOver(context: Context, attempt: Attempt): Promise<void> {
  const { instance, actor } = context;
  if (actor.role === "agent" && actor.agent === attempt.sender)
    return logToolCall(instance.dir, actor.agent, attempt.path, true, attempt);
  return logAsked(context, [securityRow("work_assigned", "info", attempt)]);
}
