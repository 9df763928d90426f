import { statSync, writeSync } from "node:fs";
import { resolveHome } from "@/lib/files/paths";
import { enclosingRunSocket } from "@/lib/files/sockets";
import { RUNTIME_NAMES } from "@/lib/home/connect/runtimes";
import { isAgentId } from "@/lib/policy/ids";
import { readStandardInput } from "./input";
import { failure, type Block } from "./paths/blocks";
import type { Caller } from "@/lib/home/zones";
import { judgeHookInput, type HookBlock } from "./verdict";

/** A runtime may run the tool after any exit code but this one, and also after a hook that times out. */
const BLOCK = 2;
const INPUT_DEADLINE_MS = 5000;
const DEADLINE_MS = 15_000;

/** `orgate hook`: what a runtime runs before each tool call. Silent with exit 0, or exit 2 with the reason on stderr. */
export async function runHook(args: readonly string[]): Promise<void> {
  process.on("uncaughtException", (error) => abort(failure(error)));
  let input: Buffer | undefined;
  // One timer at a time and none cleared, since each part of Node's timers costs time when it is first used.
  setTimeout(() => {
    if (!input) abort(failure("its input never ended"));
    setTimeout(() => abort(failure("it ran out of time")), DEADLINE_MS - INPUT_DEADLINE_MS);
  }, INPUT_DEADLINE_MS);

  let block: HookBlock | undefined;
  try {
    input = await readStandardInput();
    const caller = parseCaller(args);
    // In a sandbox there are no rules to read, and only Orgate knows the run's grant.
    const run = enclosingRunSocket(caller.home);
    block = await (run
      ? (await import("./ask-run-socket")).askRunSocket(run, input, caller)
      : judgeHookInput(input, caller));
  } catch (error) {
    block = failure(error);
  }

  if (block) {
    writeSync(2, `${block.message}\n`);
    await block.record?.().catch((error: Error) => writeSync(2, `(The block could not be logged: ${error.message})\n`));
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
  const runtime = RUNTIME_NAMES.find((name) => name === (options.get("--runtime") ?? "claude"));
  const understood = [...options].every(([name, value]) => value && ["--agent", "--home", "--runtime"].includes(name));
  if (!understood || !runtime || !agent || !isAgentId(agent))
    throw new Error("it must be run as: orgate hook --agent ID --home DIR [--runtime codex|gemini]");

  const home = resolveHome(options.get("--home"));
  if (!statSync(home, { throwIfNoEntry: false })?.isDirectory()) throw new Error(`there is no home folder at ${home}`);
  return { agent, home, runtime, grant: process.env.ORGATE_DELEGATION_ID || undefined };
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
