import { existsSync, readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { RUNTIME_NAMES, RUNTIMES, type AgentRuntime } from "@/lib/home/connect/runtimes";
import { runtimeCalled, type CommandRunner } from "@/lib/home/runners";

const LONGEST_SCRIPT = 256 * 1024;

/**
 * The runtimes that a runner may hand its input to. A script can start any of them, so each counts that the command
 * or its scripts name, that is on the PATH, or that has settings in the agent's folder or the user's home.
 */
export function runtimesBehind({ command, runtime }: CommandRunner, folder: string): AgentRuntime[] {
  const named = runtimesNamed(command, folder);
  // The sandbox makes a runtime's folder for every agent, so only the settings in it say anything.
  const isSetUp = (name: AgentRuntime): boolean =>
    [join(folder, RUNTIMES[name].file), join(homedir(), `.${name}`), ...onPath(name)].some((path) => existsSync(path));
  const isItself = runtimeCalled(command[0]!) !== undefined;
  return RUNTIME_NAMES.filter((name) => name === runtime || named.includes(name) || (!isItself && isSetUp(name)));
}

/** Those that a command or its scripts name. */
export function runtimesNamed(command: readonly string[], folder: string): AgentRuntime[] {
  const [program = "", ...args] = command;
  const files = [...new Set(onPath(program)), ...args.map((arg) => resolve(folder, arg))];
  const named = [...command, ...files.map(scriptText)].join("\n").toLowerCase();
  return RUNTIME_NAMES.filter((name) => named.includes(name));
}

function onPath(program: string): string[] {
  return (process.env.PATH ?? "").split(delimiter).map((folder) => resolve(folder, program));
}

/** Empty for an argument that is no file, and for a compiled program. */
function scriptText(path: string): string {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    const bytes = stats?.isFile() && stats.size <= LONGEST_SCRIPT ? readFileSync(path) : undefined;
    return !bytes || bytes.includes(0) ? "" : bytes.toString();
  } catch {
    return "";
  }
}
