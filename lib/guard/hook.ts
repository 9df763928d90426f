import { statSync, writeSync } from "node:fs";
import { resolveHome } from "@/lib/files/paths";
import { isAgentId } from "@/lib/policy/ids";
import { parseToolCall, readStandardInput, type ToolCall } from "./input";
import { judge } from "./judge";
import { failure, type Block } from "./paths/blocks";
import type { Caller } from "./paths/zones";

/** Claude Code runs the tool after any exit code but this one, and also after a hook that times out. */
const BLOCK = 2;
const INPUT_DEADLINE_MS = 5000;
const DEADLINE_MS = 15_000;

/** `orgate hook`: a Claude Code PreToolUse hook. Silent with exit 0, or exit 2 with the reason on stderr. */
export async function runHook(args: readonly string[]): Promise<void> {
  process.on("uncaughtException", (error) => abort(failure(error)));
  let input: Buffer | undefined;
  // One timer at a time and none cleared, since each part of Node's timers costs time when it is first used.
  setTimeout(() => {
    if (!input) abort(failure("its input never ended"));
    setTimeout(() => abort(failure("it ran out of time")), DEADLINE_MS - INPUT_DEADLINE_MS);
  }, INPUT_DEADLINE_MS);

  let caller: Caller | undefined;
  let call: ToolCall | undefined;
  let block: Block | undefined;
  try {
    input = await readStandardInput();
    caller = parseCaller(args);
    call = parseToolCall(input);
    block = await judge(call, caller);
    // The test of a new connection is of the file guard, and must not depend on which tools the agent has.
    if (!block && !call.selfTest) block = await (await import("./tool-call")).judgeToolCall(call, caller);
  } catch (error) {
    block = failure(error);
  }

  if (block) {
    writeSync(2, `${block.message}\n`);
    if (caller && !call?.selfTest && !block.logged) await audit(caller, call?.tool ?? "unknown", block);
  }
  // Sooner than waiting for Node to wind down.
  process.exit(block ? BLOCK : 0);
}

/** By hand, since even loading node:util's parser costs a millisecond. */
function parseCaller(args: readonly string[]): Caller {
  const words = args.flatMap((arg) => (arg.startsWith("--") && arg.includes("=") ? arg.split(/=(.*)/s, 2) : arg));
  const options = new Map<string, string | undefined>();
  for (let index = 0; index < words.length; index += 2) options.set(words[index]!, words[index + 1]);

  const agent = options.get("--agent");
  const understood = [...options].every(([name, value]) => value && (name === "--agent" || name === "--home"));
  if (!understood || !agent || !isAgentId(agent))
    throw new Error("it must be run as: orgate hook --agent ID --home DIR");

  const home = resolveHome(options.get("--home"));
  if (!statSync(home, { throwIfNoEntry: false })?.isDirectory()) throw new Error(`there is no home folder at ${home}`);
  return { agent, home };
}

async function audit(caller: Caller, tool: string, block: Block): Promise<void> {
  try {
    const { recordBlock } = await import("./audit");
    await recordBlock(caller, tool, block);
  } catch (error) {
    writeSync(2, `(The block could not be logged: ${(error as Error).message})\n`);
  }
}

/** Leaves at once. process.exit() would wait for a read of standard input that may never return. */
function abort({ message }: Block): void {
  try {
    writeSync(2, `${message}\n`);
    const koffi: typeof import("koffi") = require("koffi");
    koffi.load(null).func("void _exit(int status)")(BLOCK);
  } finally {
    process.exit(BLOCK);
  }
}
