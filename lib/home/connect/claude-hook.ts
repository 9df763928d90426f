import { execFile } from "node:child_process";
import { existsSync, realpathSync } from "node:fs";
import { basename, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { agentFolder, FILES } from "@/lib/files/paths";
import { isTable } from "@/lib/toml/parse";
import { orgateScript } from "./program";
import { settingsRefusals } from "./refusals";
import type { Protection, AgentLocation } from "./runtimes";
import { ORGATE_SERVER } from "./servers";
import { SettingsFile, textOf } from "./settings-file";

const SETTINGS = ".claude/settings.json";
const LOCAL_SETTINGS = ".claude/settings.local.json";
const HOOKS = ["hooks", "PreToolUse"];
/** Longer than the hook's own deadline, since Claude Code lets the tool run after a timeout. */
const TIMEOUT_SECONDS = 30;

/** `|| exit 2` makes a missing or crashed program block too. */
function hookCommand({ dir, agent }: AgentLocation, node: string = process.execPath): string {
  const words = [node, orgateScript(), "hook", "--agent", agent, "--home", realpathSync(dir)];
  const quote = (word: string): string => (/^[\w@./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`);
  return `${words.map(quote).join(" ")} || exit 2`;
}

/** It sees every tool, because a grant can limit any of them. */
function hookGroup(command: string): object {
  return { matcher: "*", hooks: [{ type: "command", command, timeout: TIMEOUT_SECONDS, onFailure: "block" }] };
}

function hooksIn(group: unknown): unknown[] {
  return isTable(group) && Array.isArray(group.hooks) ? group.hooks : [];
}

function commandOf(hook: unknown): string {
  return isTable(hook) ? textOf(hook.command) : "";
}

function isGuard(hook: unknown): boolean {
  return /orgate(?:\.cjs)?['"]? hook\b/.test(commandOf(hook));
}

export function hookProtection(location: AgentLocation): Protection {
  const settings = new SettingsFile(location.dir, location.agent, SETTINGS);
  const groups = settings.list(...HOOKS).filter((group) => hooksIn(group).some(isGuard));
  if (groups.length === 0) return "missing";
  const local = new SettingsFile(location.dir, location.agent, LOCAL_SETTINGS);
  const switchedOff = local.get("disableAllHooks") ?? settings.get("disableAllHooks");
  return !switchedOff && groups.some((group) => isIntact(group, location)) ? "active" : "altered";
}

function isIntact(group: unknown, location: AgentLocation): boolean {
  // Another installed Node does as well as this one, as long as it is none that an agent could have put there.
  const given = commandOf(hooksIn(group)[0]).split(" ", 1)[0]!;
  const isNode = given.startsWith("/") && basename(given) === "node" && existsSync(given);
  const node = isNode && !realpathSync(given).startsWith(`${realpathSync(location.dir)}/`) ? given : undefined;
  // The clone has the ordinary prototypes that a strict comparison wants.
  return isDeepStrictEqual(structuredClone(group), hookGroup(hookCommand(location, node)));
}

/** Puts the guard beside the other hooks, in place of any earlier one. Gives the files to save. */
export function installHook(location: AgentLocation): SettingsFile[] {
  const settings = new SettingsFile(location.dir, location.agent, SETTINGS);
  const others = settings.list(...HOOKS).flatMap((group) => {
    if (!hooksIn(group).some(isGuard)) return [group];
    const hooks = hooksIn(group).filter((hook) => !isGuard(hook));
    return hooks.length > 0 ? [{ ...(group as object), hooks }] : [];
  });
  settings.set(HOOKS, [...others, hookGroup(hookCommand(location))]);
  // Saying so here overrides the user's own settings.
  settings.set(["disableAllHooks"], false);

  const local = new SettingsFile(location.dir, location.agent, LOCAL_SETTINGS);
  if (local.get("disableAllHooks")) local.set(["disableAllHooks"], undefined);
  // An unattended agent has nobody to approve Orgate's tools. Claude Code keeps a person's approvals in the local file,
  // and ignores those in the shared one until the folder is trusted.
  const include = (path: string[], item: string): void => local.set(path, [...new Set([...local.list(...path), item])]);
  include(["enabledMcpjsonServers"], ORGATE_SERVER);
  include(["permissions", "allow"], `mcp__${ORGATE_SERVER}`);
  return [settings, local];
}

/** Runs the very command that will be installed, on one call that must pass and one that must not. */
export async function testHook(location: AgentLocation): Promise<void> {
  const [ordinary, forbidden] = await Promise.all([
    runHook(location, "Bash", { command: "git status && cat agent.toml 2>/dev/null | head -5" }),
    runHook(location, "Write", { file_path: join(location.dir, FILES.org), content: "" }),
  ]);
  const fail = (what: string, said: string): Error =>
    settingsRefusals.guard_not_working({ cause: `${what}. ${said.slice(0, 300)}`.trim() });
  if (ordinary.blocked) throw fail("it blocked ordinary work", ordinary.said);
  if (!forbidden.blocked) throw fail("it let a write to org.toml through", forbidden.said);
}

function runHook(
  location: AgentLocation,
  tool_name: string,
  tool_input: object,
): Promise<{ blocked: boolean; said: string }> {
  const cwd = join(location.dir, agentFolder(location.agent));
  return new Promise((resolve) => {
    const options = { cwd, timeout: TIMEOUT_SECONDS * 1000 };
    const { stdin } = execFile("/bin/sh", ["-c", hookCommand(location)], options, (error, _, said) =>
      resolve({ blocked: error?.code === 2, said }),
    );
    // A hook that fails to start closes the pipe, and its exit code says the rest.
    stdin!.on("error", () => {}).end(JSON.stringify({ hook_event_name: "SelfTest", cwd, tool_name, tool_input }));
  });
}
