import type { Text } from "@/lib/common/text";
import type { Context } from "@/lib/core/operation";
import { writeEvents, type AuditEvent } from "./event";
import type { DetailsOf } from "./event-table";
import { reportMissing } from "./log";
import { writeToolCall, type ToolCall } from "./tool-call";

/** One try at handing work over. `path` is the tool or the channel that it came through. */
export type Attempt = { sender: string; target: string; reason: string; policy: string | null; path: string };
type Denial = Attempt & { cause: Text; task_id?: string };

function detailsOf({ sender, target, reason, policy, path }: Attempt): DetailsOf<"work_assigned"> {
  return { sender, target, reason, policy: policy ?? "unavailable", path_kind: path };
}

export function denialEvent(denial: Denial): AuditEvent {
  const details = { ...detailsOf(denial), task_id: denial.task_id ?? null, message: denial.cause.en };
  return { type: "delegation_denied", agent: denial.target, details };
}

export function logToolCall(
  dir: string,
  caller: string,
  attempt: Attempt,
  refusal?: ToolCall["refusal"],
): Promise<void> {
  const { sender, target, reason, policy, path_kind: path } = detailsOf(attempt);
  const call = { caller, path, refusal, summary: `${path}: ${sender} -> ${target}`, target, reason, policy };
  return writeToolCall(dir, call).catch(reportMissing(refusal ?? path));
}

export function logDispatchDenial(dir: string, denial: Denial): Promise<void> {
  return writeEvents(dir, [denialEvent(denial)]).catch(reportMissing("delegation_denied"));
}

/** Answers to a person or a token, who is named as the one that asked. */
export async function logAsked({ instance, actor }: Context, events: readonly AuditEvent[]): Promise<void> {
  if (events[0]) await writeEvents(instance.dir, events, { actor: actor.name }).catch(reportMissing(events[0].type));
}

/** An agent's own calls go to tool_calls.jsonl, and everyone else's to security_audit.jsonl. */
export function logDenial(context: Context, denial: Denial): Promise<void> {
  const { instance, actor } = context;
  if (actor.role === "agent") return logToolCall(instance.dir, actor.agent, denial, "delegation_denied");
  return logAsked(context, [denialEvent(denial)]);
}

/** A claim hands work over in the name of the task's creator, which only a row of security_audit.jsonl can show. */
export function logHandOver(context: Context, attempt: Attempt): Promise<void> {
  const { instance, actor } = context;
  if (actor.role === "agent" && actor.agent === attempt.sender) return logToolCall(instance.dir, actor.agent, attempt);
  return logAsked(context, [{ type: "work_assigned", agent: attempt.target, details: detailsOf(attempt) }]);
}
