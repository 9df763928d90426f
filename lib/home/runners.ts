import { basename } from "node:path";
import { locationsOf } from "./connect/connection";
import { RUNTIME_NAMES, type AgentRuntime } from "./connect/runtimes";
import { INBOX, type RunnerSettings, type Settings } from "./settings-file";

/** `name` is null for a top-level `runner` that is written as a list. */
export type CommandRunner = {
  kind: "command";
  name: string | null;
  command: string[];
  /** The runtime that it starts, whose sign-in and guard its runs get. */
  runtime?: AgentRuntime;
} & Required<Pick<RunnerSettings, "env" | "writable" | "readable" | "sandbox">>;
export type RemoteRunner = { kind: "a2a"; name: string; address: string; token?: string };
export type Runner = CommandRunner | RemoteRunner | { kind: "inbox"; name: typeof INBOX };

const CLAUDE_TOOLS = "Bash,Read,Write,Edit,Glob,Grep,NotebookEdit,WebFetch,WebSearch,mcp__orgate";

/** Nobody is there to approve a call, so the guard and the sandbox decide. */
const UNATTENDED: Record<AgentRuntime, (sandbox: boolean, dir: string) => string[]> = {
  claude: () => ["-p", "--permission-mode", "acceptEdits", "--allowedTools", CLAUDE_TOOLS],
  // Codex's own sandbox cannot start inside Orgate's, and stays on outside it.
  codex: (sandbox) => [
    "exec",
    "--skip-git-repo-check",
    ...(sandbox ? ["--dangerously-bypass-approvals-and-sandbox"] : []),
  ],
  gemini: (_, dir) => ["--approval-mode", "yolo", "--include-directories", `${dir}/attachments`],
};

const ATTENDED: typeof UNATTENDED = {
  claude: () => [],
  codex: (sandbox) => (sandbox ? ["--sandbox", "danger-full-access"] : []),
  gemini: (_, dir) => ["--include-directories", `${dir}/attachments`],
};

export function runtimeCalled(program: string): AgentRuntime | undefined {
  return RUNTIME_NAMES.find((name) => name === basename(program));
}

export function runnerOf(dir: string, settings: Settings, agent: string): Runner {
  return resolveRunner(dir, settings, settings.agents.get(agent)?.runner ?? settings.runner);
}

export function defaultRunner(dir: string, settings: Settings): Runner {
  return resolveRunner(dir, settings, settings.runner);
}

/** Those that an agent can be given, the built-in ones first. */
export function namedRunners(dir: string, settings: Settings): Runner[] {
  const names = new Set([INBOX, ...RUNTIME_NAMES, ...settings.runners.keys()]);
  return [...names].map((name) => resolveRunner(dir, settings, name));
}

/** The default, and those that some agent is given. */
export function runnersInUse(dir: string, settings: Settings): Runner[] {
  const choices = new Set([settings.runner, ...[...settings.agents.values()].flatMap(({ runner }) => runner ?? [])]);
  return [...choices].map((choice) => resolveRunner(dir, settings, choice));
}

/** For a person's session: the agent's runner, with `words` or else its runtime, attended, as the command. */
export function sessionRunner(dir: string, settings: Settings, agent: string, words: string[]): CommandRunner {
  const own = runnerOf(dir, settings, agent);
  const runner = own.kind === "command" ? own : commandRunner(dir, null, { command: ["sh"] });
  if (words.length > 0) return { ...runner, command: words, runtime: runtimeCalled(words[0]!) ?? runner.runtime };
  const runtime = runner.runtime ?? locationsOf(dir, agent)[0].runtime;
  const program = runtimeCalled(runner.command[0]!) === runtime ? runner.command[0]! : runtime;
  return { ...runner, command: [program, ...ATTENDED[runtime](runner.sandbox, dir)], runtime };
}

/** By a slip, the first word of a command can be a whole command line or a variable, and so hold a secret. */
export function shownProgram(program: string): string {
  return program.replace(/[\s=].*/s, "…");
}

/** Holds no secret. */
export function labelOf(runner: Runner): string {
  return runner.kind === "command" ? (runner.name ?? shownProgram(runner.command[0]!)) : runner.name;
}

function resolveRunner(dir: string, settings: Settings, choice: string | string[]): Runner {
  if (choice === INBOX || choice.length === 0) return { kind: "inbox", name: INBOX };
  if (Array.isArray(choice)) return commandRunner(dir, null, { command: choice });
  const written = settings.runners.get(choice) ?? {};
  if (written.a2a === undefined) return commandRunner(dir, choice, written);
  return { kind: "a2a", name: choice, address: written.a2a, token: written.token };
}

/** One with no command is built in, as the schema has made sure. */
function commandRunner(dir: string, name: string | null, written: RunnerSettings): CommandRunner {
  const { env = [], writable = [], readable = [], sandbox = true } = written;
  const command = written.command ?? [name!, ...UNATTENDED[name as AgentRuntime](sandbox, dir)];
  const runtime = written.runtime ?? runtimeCalled(command[0]!) ?? RUNTIME_NAMES.find((known) => known === name);
  return { kind: "command", name, command, runtime, env, writable, readable, sandbox };
}
