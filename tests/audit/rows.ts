import { appendFileSync } from "node:fs";
import { join } from "node:path";

export const TOOLS = "tool_calls.jsonl";
export const SECURITY = "security_audit.jsonl";

export const daysAgo = (days: number) => new Date(Date.now() - days * 86_400_000).toISOString();

export function appendRows(dir: string, file: string, rows: readonly (object | string)[]) {
  appendFileSync(
    join(dir, file),
    rows.map((row) => `${typeof row === "string" ? row : JSON.stringify(row)}\n`).join(""),
  );
}

export const allowed = (agent_id: string, target: string, timestamp = daysAgo(0)) => ({
  timestamp,
  agent_id,
  tool_name: "send_to_agent",
  params_summary: `${agent_id} -> ${target}`,
  success: true,
  target,
  reason: "same_department",
  policy: "department",
  path_kind: "send_to_agent",
});

export const denied = (agent_id: string, target: string, timestamp = daysAgo(0), reason = "different_department") => ({
  ...allowed(agent_id, target, timestamp),
  tool_name: "delegation_denied",
  success: false,
  reason,
});

export const deniedAtDispatch = (
  sender: string,
  target: string,
  timestamp = daysAgo(0),
  path_kind = "bus_dispatch",
) => ({
  timestamp,
  event_type: "delegation_denied",
  agent_id: target,
  severity: "warning",
  details: { sender, target, reason: "missing_department", policy: "department", path_kind },
});

/** A call as DuDuClaw 1.64 logs it: its arguments as JSON in a string, and no target. */
export const gatewayCall = (
  agent_id: string,
  tool_name: string,
  input: { agent_id?: string; [argument: string]: unknown },
  timestamp = daysAgo(0),
) => ({
  agent_id,
  input: JSON.stringify(input),
  input_truncated: false,
  params_summary: input.agent_id ? `agent_id=${input.agent_id}` : "name= agent_id=",
  result_text: "Done.",
  success: true,
  timestamp: timestamp.replace("Z", "417357+00:00"),
  tool_name,
});
