import { setFlagsFromString } from "node:v8";
import { lazy } from "@/lib/common/collections";
import { Instance } from "@/lib/core/instance";
import { auditToolDenial, toolDenial } from "@/lib/gate/judge-tool";
import { plainToolName } from "@/lib/grants/capabilities";
import { LOCK_WAIT_MS } from "./audit";
import type { ToolCall } from "./input";
import type { Block } from "./paths/blocks";
import { resolvePath } from "@/lib/files/resolve-path";
import type { Caller } from "@/lib/home/zones";
import { commandOf, pathsOf } from "./tool-paths";

/** Puts a call to the one tool decision. */
export async function askToolDecision(call: ToolCall, caller: Caller, instance?: Instance): Promise<Block | undefined> {
  const { grant } = caller;
  const { tool, input, cwd } = call;
  const shell = commandOf(call) === undefined ? undefined : await import("./shell-call");
  const block = grant && shell?.checkShedding(call, caller);
  if (block) return block;

  const files = new Set(pathsOf(call)?.paths.map((path) => resolvePath(path).path));
  const use = {
    tool,
    args: input,
    files: [...files],
    cwd,
    commands: shell && lazy(() => shell.programsRunBy(call, caller)),
  };
  // Orgate's own MCP server judges the call again, and counts it.
  const countUse = plainToolName(tool) === tool;
  const worker = { agent: caller.agent, grant };
  const denial = instance
    ? toolDenial(instance, worker, use, { countUse })
    : withoutOptimizing(() => toolDenial(new Instance(caller.home), worker, use, { countUse }));
  if (!denial) return undefined;
  await auditToolDenial(caller.home, denial, LOCK_WAIT_MS);
  const { reason, text: why } = denial.verdict;
  const advice = "If the work needs it, finish what you can and say so in your result.";
  return {
    reason,
    message: `Orgate blocked this: ${grant ? "this run is under a grant. " : ""}${why.en} ${advice}`,
    logged: true,
  };
}

/** V8 would spend several times the hook's whole run on optimizing Cedar, for one question. */
function withoutOptimizing<Result>(work: () => Result): Result {
  setFlagsFromString("--no-wasm-tier-up --no-wasm-dynamic-tiering");
  try {
    return work();
  } finally {
    // The hook's compiled code is saved at exit, and is only of use under the flags that it was saved with.
    setFlagsFromString("--wasm-tier-up --wasm-dynamic-tiering");
  }
}
