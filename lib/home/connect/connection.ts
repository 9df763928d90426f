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
import { hookProtection, installHook } from "./claude-hook";
import { RUNTIME_NAMES, RUNTIMES, type AgentRuntime, type Protection, type AgentLocation } from "./runtimes";
import { sandboxProtection, setSandbox } from "./sandbox";
import { Servers, type Identity } from "./servers";

export type Connection = AgentLocation & { identity: Identity; protection: Protection; problem?: Refusal };

/** Where Orgate notes an agent's runtime, out of its reach, so that deleted settings do not pass for unconnected. */
const recordFile = (agent: string): string => `${FILES.own}/connected/${agent}`;

export function withSettingsLocked<Result>(dir: string, work: () => Result): Promise<Result> {
  return withLock(dir, "locks/agent-settings.lock", work);
}

export function runtimesWithFiles(dir: string, agent: string): AgentRuntime[] {
  return RUNTIME_NAMES.filter((runtime) => existsSync(join(dir, agentFolder(agent), RUNTIMES[runtime].file)));
}

/** The runtimes that an agent shows signs of using, the likeliest first. Claude Code if there are none. */
export function locationsOf(dir: string, agent: string): [AgentLocation, ...AgentLocation[]] {
  const declared = recordedRuntime(dir, agent) ?? gatewayRuntime(dir, agent);
  // DuDuClaw writes a .mcp.json for every agent, so that file says nothing of one that is declared as something else.
  const found = runtimesWithFiles(dir, agent).filter((runtime) => runtime !== "claude" || !declared);
  const [first = "claude", ...rest] = new Set([...(declared ? [declared] : []), ...found]);
  return [{ dir, agent, runtime: first }, ...rest.map((runtime) => ({ dir, agent, runtime }))];
}

/** Never throws for what is in the agent's folder: a file that cannot be read protects nothing. */
export function inspect(location: AgentLocation, key: Buffer | null): Connection {
  const servers = attempt(() => new Servers(location));
  const identity = attempt(() => orThrow(servers).identity(key));
  const found = attempt(() =>
    location.runtime === "claude" ? hookProtection(location) : sandboxProtection(location, orThrow(servers).file),
  );
  const protection = found.value ?? "missing";
  const wasProtected = protection === "missing" && recordedRuntime(location.dir, location.agent) === location.runtime;
  return {
    ...location,
    identity: identity.value ?? "unsigned",
    protection: wasProtected ? "altered" : protection,
    problem: found.problem ?? identity.problem,
  };
}

/** Signs and protects an agent. Every file is checked before any is written, and the protection goes in first. */
export function connect(location: AgentLocation, key: Buffer): void {
  const servers = new Servers(location);
  servers.sign(key, { addOrgate: true });
  if (location.runtime !== "claude") setSandbox(location, servers.file);
  const hookFiles = location.runtime === "claude" ? installHook(location) : [];
  for (const write of [...hookFiles.map((file) => file.prepare()), servers.file.prepare({ secret: true })]) write();

  if (recordedRuntime(location.dir, location.agent) === location.runtime) return;
  mkdirSync(join(location.dir, FILES.own), { recursive: true, mode: 0o700 });
  writeText(location.dir, recordFile(location.agent), location.runtime);
}

/** For an agent that has left, so that a later one with its id starts as never connected. */
export function forgetConnection(dir: string, agent: string): void {
  // The id may come from a row that someone typed into org.toml.
  if (isAgentId(agent)) rmSync(join(dir, recordFile(agent)), { force: true });
}

function recordedRuntime(dir: string, agent: string): AgentRuntime | undefined {
  return asRuntime(readText(dir, recordFile(agent)));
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
