import { writeToolCall, type ToolCall } from "@/lib/audit/tool-call";
import type { Block } from "./paths/blocks";
import type { Caller } from "@/lib/home/zones";

/** Well inside the hook's own deadline. */
export const LOCK_WAIT_MS = 1500;
const LONGEST_FIELD = 300;

/** Logs the path, never the command or the content: either may hold a secret. */
export function recordBlock({ agent, home }: Caller, tool: string, block: Block): Promise<void> {
  const { reason, target, aboutOrg } = block;
  const call: ToolCall = {
    caller: agent,
    path: tool.slice(0, LONGEST_FIELD),
    refusal: aboutOrg ? "org_placement_denied" : "access_denied",
    summary: `${tool} ${target ?? ""}`.trim().slice(0, LONGEST_FIELD),
    target: target?.slice(0, LONGEST_FIELD),
    reason,
  };
  return writeToolCall(home, call, LOCK_WAIT_MS);
}
