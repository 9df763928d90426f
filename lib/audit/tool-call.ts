import { FILES } from "@/lib/files/paths";
import type { EventIn } from "./event-table";
import { append } from "./log";

/** An agent's own call. It names the parties, and never holds the work's text, a command or a file's content. */
export type ToolCall = {
  caller: string;
  /** The tool, or the channel. A call that went through is logged under this name. */
  path: string;
  refusal?: EventIn<"calls">;
  summary: string;
  target?: string;
  reason: string;
  policy?: string;
  delegation_id?: string;
};

/** Appends to tool_calls.jsonl, or throws. The hook loads this, so it takes only types from the table of events. */
export function writeToolCall(dir: string, call: ToolCall, waitMs?: number): Promise<void> {
  const { caller, path, refusal, summary, target, reason, policy, delegation_id } = call;
  const row = { agent_id: caller, tool_name: refusal ?? path, params_summary: summary, success: !refusal };
  return append(dir, FILES.toolCalls, [{ ...row, target, reason, policy, path_kind: path, delegation_id }], waitMs);
}
