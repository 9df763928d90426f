import { execFile } from "node:child_process";
import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { agentFolder, FILES } from "@/lib/files/paths";
import { isTable } from "@/lib/toml/parse";
import { CLAUDE_LOCAL, HOOK_SETTINGS, TIMEOUT_SECONDS, type Setting } from "./hook-settings";
import { orgateScript } from "./program";
import { settingsRefusals } from "./refusals";
import type { AgentLocation, AgentRuntime, Protection } from "./runtimes";
import { textOf } from "./settings-file";
import type { SettingsFiles } from "./settings-files";

/** `|| exit 2` makes a missing or crashed program block too. */
function plainCommand({ dir, agent, runtime }: AgentLocation, node: string = process.execPath): string {
  const words = [node, orgateScript(), "hook", "--agent", agent, "--home", realpathSync(dir)];
  if (runtime !== "claude") words.push("--runtime", runtime);
  return `${words.map(quote).join(" ")} || exit 2`;
}

const PERL = "/usr/bin/perl";

/** What goes before the plain command, to ask a running Orgate first. Perl would warn of a locale that is not installed. */
function shortcut(): string {
  if (process.platform !== "linux" || !existsSync(PERL)) return "";
  return `PERL_BADLANG=0 ${PERL} ${quote(join(dirname(orgateScript()), "hook.pl"))} `;
}

export function hookCommand(location: AgentLocation): string {
  return shortcut() + plainCommand(location);
}

function quote(word: string): string {
  return /^[\w@./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

/** Whether an intact guard lacks the shortcut, as that of version 0.2 does. It guards as well, but more slowly. */
export function isOutdated(files: SettingsFiles): boolean {
  const { file, path } = HOOK_SETTINGS[files.location.runtime];
  const hooks = files
    .open(file)
    .list(...path)
    .flatMap(hooksIn);
  return !hooks.some((hook) => isGuard(hook) && commandOf(hook).startsWith(shortcut()));
}

/** It sees every tool, because a grant can limit any of them. */
function hookGroup(runtime: AgentRuntime, command: string): object {
  return { matcher: "*", hooks: [{ type: "command", command, ...HOOK_SETTINGS[runtime].fields }] };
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

/** Codex's switch for one hook, beside its trust. */
function enabledKey({ path }: Setting): string[] {
  return [...path.slice(0, -1), "enabled"];
}

export function hookProtection(files: SettingsFiles): Protection {
  const { file, path } = HOOK_SETTINGS[files.location.runtime];
  const groups = files.open(file).list(...path);
  if (!groups.some((group) => hooksIn(group).some(isGuard))) return "missing";
  const runs = (group: unknown, place: number): boolean =>
    isIntact(group, files.location) && isSwitchedOn(files, commandOf(hooksIn(group)[0]), place);
  return groups.some(runs) ? "active" : "altered";
}

function isSwitchedOn(files: SettingsFiles, command: string, place: number): boolean {
  const { location } = files;
  const { file, switches, disabledIn, folderTrust, hookTrust } = HOOK_SETTINGS[location.runtime];
  if (location.runtime === "claude")
    return !(files.open(CLAUDE_LOCAL).get("disableAllHooks") ?? files.open(file).get("disableAllHooks"));
  const trust = hookTrust?.(location, command, place);
  const holds = (setting?: Setting): boolean =>
    !setting || files.open(setting.file).get(...setting.path) === setting.value;
  return (
    [...switches, folderTrust?.(location), trust].every(holds) &&
    !(trust && files.open(trust.file).get(...enabledKey(trust)) === false) &&
    !disabledIn?.().some((list) =>
      files
        .open(list.file)
        .list(...list.path)
        .includes(command),
    )
  );
}

function isIntact(group: unknown, location: AgentLocation): boolean {
  // Another installed Node does as well as this one, as long as it is none that an agent could have put there.
  const command = commandOf(hooksIn(group)[0]);
  const before = command.startsWith(shortcut()) ? shortcut() : "";
  const given = command.slice(before.length).split(" ", 1)[0]!;
  const isNode = given.startsWith("/") && basename(given) === "node" && existsSync(given);
  const node = isNode && !realpathSync(given).startsWith(`${realpathSync(location.dir)}/`) ? given : undefined;
  // The clone has the ordinary prototypes that a strict comparison wants.
  return isDeepStrictEqual(structuredClone(group), hookGroup(location.runtime, before + plainCommand(location, node)));
}

/** A list of groups with the guard taken out, and a gap where a group held nothing else. */
function withoutGuard(groups: unknown[]): unknown[] {
  return groups.map((group) => {
    if (!hooksIn(group).some(isGuard)) return group;
    const hooks = hooksIn(group).filter((hook) => !isGuard(hook));
    return hooks.length > 0 ? { ...(group as object), hooks } : undefined;
  });
}

/** Codex trusts a hook by its place in the list, so there a gap before another hook stays, as an empty group. */
function closeGaps(groups: unknown[], runtime: AgentRuntime): unknown[] {
  const last = groups.findLastIndex((group) => group !== undefined);
  return groups.flatMap((group, place) =>
    group !== undefined ? [group] : runtime === "codex" && place < last ? [{ hooks: [] }] : [],
  );
}

function dropFromList(files: SettingsFiles, { file, path, value }: Setting): void {
  const list = files.open(file).list(...path);
  const rest = list.filter((item) => item !== value);
  if (rest.length < list.length) files.open(file).set(path, rest.length > 0 ? rest : undefined);
}

/** Puts the guard beside the other hooks, in place of any earlier one, and has the runtime trust it. */
export function installHook(files: SettingsFiles): void {
  const { location } = files;
  const { file, path, switches, approvals = [], disabledIn, folderTrust, hookTrust } = HOOK_SETTINGS[location.runtime];
  const command = hookCommand(location);
  const groups = withoutGuard(files.open(file).list(...path));
  const place = groups.includes(undefined) ? groups.indexOf(undefined) : groups.length;
  groups[place] = hookGroup(location.runtime, command);
  files.open(file).set(path, closeGaps(groups, location.runtime));

  const [folder, trust] = [folderTrust?.(location), hookTrust?.(location, command, place)];
  if (folder && ["untrusted", "DO_NOT_TRUST"].includes(textOf(files.open(folder.file).get(...folder.path))))
    throw settingsRefusals.folder_distrusted({ file: folder.file });
  for (const setting of [...switches, folder, trust])
    if (setting) files.open(setting.file).set(setting.path, setting.value);
  if (trust && files.open(trust.file).get(...enabledKey(trust)) === false)
    files.open(trust.file).set(enabledKey(trust), true);
  for (const list of disabledIn?.() ?? []) dropFromList(files, { ...list, value: command });
  if (location.runtime === "claude" && files.open(CLAUDE_LOCAL).get("disableAllHooks"))
    files.open(CLAUDE_LOCAL).set(["disableAllHooks"], undefined);
  for (const { file: name, path: list, value } of approvals)
    files.open(name).set(list, [...new Set([...files.open(name).list(...list), value])]);
}

/** The folder stays trusted, since the user may have trusted it first. */
export function removeHook(files: SettingsFiles): void {
  const { location } = files;
  const { file, path, approvals = [], hookTrust } = HOOK_SETTINGS[location.runtime];
  const groups = withoutGuard(files.open(file).list(...path));
  const rest = closeGaps(groups, location.runtime);
  files.open(file).set(path, rest.length > 0 ? rest : undefined);
  for (const approval of approvals) dropFromList(files, approval);
  const trust = groups.includes(undefined) && hookTrust?.(location, "", groups.indexOf(undefined));
  if (trust) files.open(trust.file).set(trust.path.slice(0, -1), undefined);
}

/** A shell command and the writing of a file, as each runtime sends them. */
const TEST_CALLS: Record<AgentRuntime, { shell: string; write: (path: string) => [string, object] }> = {
  claude: { shell: "Bash", write: (file_path) => ["Write", { file_path, content: "" }] },
  codex: {
    shell: "Bash",
    write: (path) => ["apply_patch", { command: `*** Begin Patch\n*** Delete File: ${path}\n*** End Patch` }],
  },
  gemini: { shell: "run_shell_command", write: (file_path) => ["write_file", { file_path, content: "" }] },
};

/** Runs the very command that will be installed, on one call that must pass and one that must not. */
export async function testHook(location: AgentLocation): Promise<void> {
  const { shell, write } = TEST_CALLS[location.runtime];
  const [ordinary, forbidden] = await Promise.all([
    runHook(location, shell, { command: "git status && cat agent.toml 2>/dev/null | head -5" }),
    runHook(location, ...write(join(location.dir, FILES.org))),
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
