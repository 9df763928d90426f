import { existsSync, mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Refusal } from "@/lib/common/refusal";
import { withLock } from "@/lib/files/lock";
import { agentFile, agentFolder, FILES } from "@/lib/files/paths";
import { readText } from "@/lib/files/read-text";
import { attempt, orThrow } from "@/lib/files/watched";
import { writeText } from "@/lib/files/write-text";
import { isAgentId } from "@/lib/policy/ids";
import { parseToml, valueAt } from "@/lib/toml/parse";
import { hookProtection, installHook, isOutdated, removeHook } from "./hook";
import { HOOK_SETTINGS } from "./hook-settings";
import { RUNTIME_NAMES, RUNTIMES, type AgentRuntime, type Protection, type AgentLocation } from "./runtimes";
import { SANDBOX_SETTINGS, sandboxProtection, setSandbox } from "./sandbox";
import { ORGATE_SERVER, Servers, type Identity } from "./servers";
import { SettingsFiles } from "./settings-files";

export type Connection = AgentLocation & {
  identity: Identity;
  /** Of the guard. */
  protection: Protection;
  /** Of the runtime's own sandbox, which Orgate does not set for Claude Code. */
  sandbox: Protection | null;
  /** The guard is active, but connecting again would make it faster. */
  outdated: boolean;
  hasServer: boolean;
  /** Whether there is anything to disconnect. */
  connected: boolean;
  problem?: Refusal;
};

/**
 * Where Orgate notes an agent's runtimes, out of its reach, so that deleted settings do not pass for unconnected.
 * Each has a line, the latest first. Version 0.2 wrote one name with no line end, and guarded only Claude Code.
 */
const recordFile = (agent: string): string => `${FILES.own}/connected/${agent}`;

export function withSettingsLocked<Result>(dir: string, work: () => Result): Promise<Result> {
  return withLock(dir, "locks/agent-settings.lock", work);
}

export function runtimesWithFiles(dir: string, agent: string): AgentRuntime[] {
  return RUNTIME_NAMES.filter((runtime) => existsSync(join(dir, agentFolder(agent), RUNTIMES[runtime].file)));
}

/** The runtimes that an agent shows signs of using, the likeliest first. Claude Code if there are none. */
export function locationsOf(dir: string, agent: string): [AgentLocation, ...AgentLocation[]] {
  const recorded = recordedRuntimes(dir, agent);
  const declared = recorded.length > 0 ? recorded : [gatewayRuntime(dir, agent) ?? []].flat();
  // DuDuClaw writes a .mcp.json for every agent, so that file alone says nothing of one that runs on something else.
  const found = runtimesWithFiles(dir, agent).filter(
    (runtime) =>
      runtime !== "claude" ||
      declared.length === 0 ||
      (!declared.includes(runtime) && inspect({ dir, agent, runtime }, null).connected),
  );
  const [first = "claude", ...rest] = new Set([...declared, ...found]);
  return [{ dir, agent, runtime: first }, ...rest.map((runtime) => ({ dir, agent, runtime }))];
}

/** Never throws for what is in the agent's folder: a file that cannot be read protects nothing. */
export function inspect(location: AgentLocation, key: Buffer | null): Connection {
  const { dir, agent, runtime } = location;
  const files = new SettingsFiles(location, "read");
  const servers = attempt(() => new Servers(location, files.main));
  const identity = attempt(() => orThrow(servers).identity(key));
  const guard = attempt(() => hookProtection(files));
  const sandbox = runtime === "claude" ? undefined : attempt(() => sandboxProtection(location, files.main));
  const hasServer = attempt(() => orThrow(servers).hasOrgate()).value ?? false;

  const recorded = readText(dir, recordFile(agent)) ?? "";
  const isRecorded = recorded.includes(runtime);
  const hadGuard = runtime === "claude" ? isRecorded : recorded.includes(`${runtime}\n`);
  const since = (found: Protection = "missing", wasSet: boolean): Protection =>
    found === "missing" && wasSet ? "altered" : found;
  const protection = since(guard.value, hadGuard);
  return {
    ...location,
    identity: identity.value ?? "unsigned",
    protection,
    sandbox: sandbox ? since(sandbox.value, isRecorded) : null,
    outdated: protection === "active" && isOutdated(files),
    hasServer,
    connected: isRecorded || hasServer || protection !== "missing",
    problem: guard.problem ?? sandbox?.problem ?? identity.problem,
  };
}

/** Signs and protects an agent under one runtime, and leaves its others as they are. */
export function connect(location: AgentLocation, key: Buffer): void {
  const files = new SettingsFiles(location, "change");
  new Servers(location, files.main).sign(key, { addOrgate: true });
  if (location.runtime !== "claude") setSandbox(location, files.main);
  installHook(files);
  files.save();
  record(location, (others) => [location.runtime, ...others]);
}

/** Takes out Orgate's server and the guard. A file goes too if all that is left in it came with connecting. */
export function disconnect(location: AgentLocation): void {
  const { runtime } = location;
  const files = new SettingsFiles(location, "change");
  new Servers(location, files.main).remove(ORGATE_SERVER);
  removeHook(files);
  files.save();

  const { file, switches, approvals = [] } = HOOK_SETTINGS[runtime];
  const ours = [...switches, ...(runtime === "claude" ? [] : [SANDBOX_SETTINGS[runtime]])];
  const left = new SettingsFiles(location, "change");
  for (const name of new Set([RUNTIMES[runtime].file, file, ...approvals.map((approval) => approval.file)]))
    left.open(name).deleteIfOnly(ours);
  record(location, (others) => others);
}

function record({ dir, agent, runtime }: AgentLocation, listed: (others: AgentRuntime[]) => AgentRuntime[]): void {
  const runtimes = listed(recordedRuntimes(dir, agent).filter((other) => other !== runtime));
  if (runtimes.length === 0) return forgetConnection(dir, agent);
  const text = `${runtimes.join("\n")}\n`;
  if (readText(dir, recordFile(agent)) === text) return;
  mkdirSync(join(dir, FILES.own), { recursive: true, mode: 0o700 });
  writeText(dir, recordFile(agent), text);
}

/** For an agent that has left, so that a later one with its id starts as never connected. */
export function forgetConnection(dir: string, agent: string): void {
  // The id may come from a row that someone typed into org.toml.
  if (isAgentId(agent)) rmSync(join(dir, recordFile(agent)), { force: true });
}

function recordedRuntimes(dir: string, agent: string): AgentRuntime[] {
  return (readText(dir, recordFile(agent)) ?? "").split("\n").flatMap((name) => asRuntime(name) ?? []);
}

/** DuDuClaw's `[runtime] provider`. Doctor reports an unreadable agent.toml by itself. */
function gatewayRuntime(dir: string, agent: string): AgentRuntime | undefined {
  return attempt(() => {
    const text = readText(dir, agentFile(agent));
    return text?.includes("provider") ? asRuntime(valueAt(parseToml(agent, text), ["runtime", "provider"])) : undefined;
  }).value;
}

function asRuntime(name: unknown): AgentRuntime | undefined {
  return RUNTIME_NAMES.find((runtime) => runtime === name);
}
