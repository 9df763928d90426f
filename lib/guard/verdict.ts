import type { Instance } from "@/lib/core/instance";
import { parseToolCall, type ToolCall } from "./input";
import { judge } from "./judge";
import { failure, type Block } from "./paths/blocks";
import { forgetLinks } from "@/lib/files/resolve-path";
import type { Caller } from "@/lib/home/zones";
import { callsImpliedBy } from "./tool-paths";

/** A block, and the step that puts it in the audit log. */
export type HookBlock = Block & { record?: () => Promise<void> };

/**
 * All of the hook but its process: from the bytes that a runtime sent to why the call is blocked, if it is.
 * It never throws. A process that stays up passes its instance, so that the home is not read afresh.
 */
export async function judgeHookInput(
  bytes: Buffer,
  caller: Caller,
  instance?: Instance,
): Promise<HookBlock | undefined> {
  let sent: ToolCall | undefined;
  let tool = "unknown";
  let block: Block | undefined;
  try {
    forgetLinks();
    sent = parseToolCall(bytes);
    tool = sent.tool;
    const { runtime = "claude" } = caller;
    const calls =
      runtime === "claude"
        ? [sent, ...callsImpliedBy(sent)]
        : await (await import("./translate")).translate(sent, caller);
    const firstBlock = async (check: (call: ToolCall) => Promise<Block | undefined>): Promise<Block | undefined> => {
      for (const call of calls) {
        if (!call.implied) tool = call.tool;
        const found = await check(call);
        if (found) return found;
      }
      return undefined;
    };
    block = await firstBlock((call) => judge(call, caller));
    // The test of a new connection is of the file guard, and must not depend on which tools the agent has.
    if (!block && !sent.selfTest) {
      const { judgeToolCall } = await import("./tool-call");
      block = await firstBlock((call) => judgeToolCall(call, caller, instance));
    }
  } catch (error) {
    block = failure(error);
  }
  if (!block || block.logged || sent?.selfTest) return block;
  return { ...block, record: async () => (await import("./audit")).recordBlock(caller, tool, block) };
}
