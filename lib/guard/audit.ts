import { appendToolCall } from "@/lib/audit/log";
import type { Block } from "./paths/blocks";
import type { Caller } from "./paths/zones";

/** Well inside the hook's own deadline. */
export const LOCK_WAIT_MS = 1500;
const LONGEST_FIELD = 300;

/** Logs the path, never the command or the content: either may hold a secret. */
export function recordBlock({ agent, home }: Caller, tool: string, block: Block): Promise<void> {
  const { reason, target, aboutOrg } = block;
  const row = {
    agent_id: agent,
    tool_name: aboutOrg ? "org_placement_denied" : "access_denied",
    params_summary: `${tool} ${target ?? ""}`.trim().slice(0, LONGEST_FIELD),
    success: false,
    target: target?.slice(0, LONGEST_FIELD),
    reason,
    path_kind: tool.slice(0, LONGEST_FIELD),
  };
  return appendToolCall(home, row, LOCK_WAIT_MS);
}
