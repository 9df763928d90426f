import { existsSync, readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, delimiter, join, resolve } from "node:path";
import { RUNTIME_NAMES, type AgentRuntime } from "@/lib/home/connect/runtimes";

const LONGEST_SCRIPT = 256 * 1024;

/**
 * The runtimes that a runner may hand its input to. A script can start any of them, so each counts that the command
 * or its scripts name, that is on the PATH, or that has settings in the agent's folder or the user's home.
 */
export function runtimesBehind(command: readonly string[], folder: string): AgentRuntime[] {
  const [program = "", ...args] = command;
  const itself = RUNTIME_NAMES.find((name) => name === basename(program));
  const files = [...new Set(onPath(program)), ...args.map((arg) => resolve(folder, arg))];
  const scripts = files.map(scriptText);
  const named = [...command, ...scripts].join("\n").toLowerCase();
  const isSetUp = (name: AgentRuntime): boolean =>
    [join(folder, `.${name}`), join(homedir(), `.${name}`), ...onPath(name)].some((path) => existsSync(path));
  return RUNTIME_NAMES.filter((name) => named.includes(name) || (!itself && isSetUp(name)));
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
