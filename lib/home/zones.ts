import { agentFolder, FILES } from "@/lib/files/paths";
import { userFolder, variables } from "@/lib/files/viewpoint";
import type { AgentRuntime } from "./connect/runtimes";
import { resolvePath } from "@/lib/files/resolve-path";

/** Whose calls the hook judges. None of it comes from the call, so the agent cannot change it. */
export type Caller = { agent: string; home: string; runtime?: AgentRuntime; grant?: string };

/** What an agent may do in each part of the file system. */
export const ZONES = {
  outside: "write",
  own: "write",
  shared: "read",
  own_settings: "read",
  own_servers: "read",
  own_runtime: "read",
  own_contract: "read",
  skill: "read",
  user_settings: "read",
  org: "nothing",
  identity: "nothing",
  audit: "nothing",
  colleague: "nothing",
  home: "nothing",
} as const;
export type Zone = keyof typeof ZONES;

export const FROZEN_IN_OWN_FOLDER: ReadonlyMap<string, Zone> = new Map([
  ["agent.toml", "own_settings"],
  [".mcp.json", "own_servers"],
  [".claude", "own_runtime"],
  [".codex", "own_runtime"],
  [".gemini", "own_runtime"],
  ["CONTRACT.toml", "own_contract"],
]);

/**
 * What holds ordinary work in a runtime's folder, and so is not frozen with it. The rest may be loaded as hooks,
 * permissions or servers, now or by a later version. A name that ends in .md is a file, and any other a folder.
 */
export const OPEN_IN_RUNTIME_FOLDER: ReadonlyMap<string, readonly string[]> = new Map([
  [".claude", ["worktrees", "plans", "skills", "rules", "agent-memory", "agent-memory-local", "CLAUDE.md"]],
  [".codex", ["worktrees", "plans", "skills", "memories", "AGENTS.md"]],
  [".gemini", ["worktrees", "plans", "skills", "memory", "tmp", "GEMINI.md"]],
]);

/** What a runtime loads from a worktree that it works in. OPEN_IN_RUNTIME_FOLDER holds there too. */
export const FROZEN_IN_WORKTREE: readonly string[] = [".mcp.json", ...OPEN_IN_RUNTIME_FOLDER.keys()];

/** In each runtime's folder in the user's home: what can switch hooks off, or add hooks, permissions or servers. */
export const FROZEN_IN_USER_FOLDER: ReadonlyMap<string, readonly string[]> = new Map([
  [".claude", ["settings.json", "settings.local.json", "agents", "commands", "hooks", "plugins"]],
  [".codex", ["config.toml", "hooks.json", "agents", "rules", "plugins", ".env"]],
  [".gemini", ["settings.json", "trustedFolders.json", "agents", "policies", "extensions", ".env"]],
]);

const IN_HOME: ReadonlyMap<string, Zone> = new Map([
  [FILES.org, "org"],
  [FILES.config, "org"],
  [FILES.seeded, "org"],
  [FILES.identityKey, "identity"],
  [FILES.toolCalls, "audit"],
  [FILES.securityAudit, "audit"],
  [FILES.own, "home"],
  [FILES.agents, "colleague"],
  ["worktrees", "colleague"],
  ["shared", "shared"],
  ["skills", "shared"],
]);

/** A file or a whole folder that belongs to one zone. */
type Area = { path: string; folded: string; zone: Zone; holds?: "worktree" | "worktrees" | "skills" };

/** One agent's map of the file system. */
export type Layout = {
  agent: string;
  home: string;
  ownFolder: string;
  /** The symlinks, if any, between the home and the agent's own folder. */
  ownLinks: string[];
  areas: Area[];
};

export function layoutFor({ agent, home: givenHome }: Caller): Layout {
  const home = resolvePath(givenHome).path;
  const { path: ownFolder, links: ownLinks } = resolvePath(`${home}/${agentFolder(agent)}`);
  const areas: Area[] = [];
  const add = (path: string, zone: Zone, holds?: Area["holds"]): void =>
    void areas.push({ path, folded: fold(path), zone, holds });
  // A protected file may be a symlink, and then both the link and its target need protecting.
  const protect = (path: string, zone: Zone): void => {
    const resolved = resolvePath(path);
    for (const place of [resolved.path, ...resolved.links.filter((link) => link === path)]) add(place, zone);
  };

  protect(givenHome, "home");
  for (const [name, zone] of IN_HOME) protect(`${home}/${name}`, zone);
  for (const [name, zone] of FROZEN_IN_OWN_FOLDER) protect(`${ownFolder}/${name}`, zone);
  for (const path of userSettingsFiles()) protect(path, "user_settings");
  add(resolvePath(`${userFolder()}/.claude/skills`).path, "outside", "skills");
  add(ownFolder, "own");
  // Links are not followed here: an agent could point one of these at something that is not its own.
  add(`${home}/worktrees/${agent}`, "own", "worktree");
  add(`${home}/attachments`, "own");
  for (const [folder, names] of OPEN_IN_RUNTIME_FOLDER) {
    for (const name of names)
      add(`${ownFolder}/${folder}/${name}`, "own", name === "worktrees" || name === "skills" ? name : undefined);
  }

  // The innermost area decides. The sort is stable, so of two at one place the protected one comes first.
  return { agent, home, ownFolder, ownLinks, areas: areas.sort((a, b) => b.path.length - a.path.length) };
}

/** The zone of a resolved path. Protection ignores letter case, as macOS does; permission needs the exact name. */
export function zoneOf(path: string, layout: Layout): Zone {
  const folded = fold(path);
  const area = layout.areas.find((area) =>
    area.zone === "own" ? isWithin(path, area.path) : isWithin(folded, area.folded),
  );
  if (!area) return "outside";
  const holds = area.zone === "colleague" && isGatewayWorktree(path, layout) ? "worktrees" : area.holds;
  if (!holds) return area.zone;
  if (holds === "skills") return zoneInSkills(path) ?? area.zone;
  const names = path.slice(area.path.length + 1).split("/");
  const zone = zoneInWorktree(holds === "worktrees" ? names.slice(1) : names);
  return zone === "own" ? (zoneInSkills(path) ?? zone) : zone;
}

/** Claude Code takes hooks and permissions from the head of a SKILL.md, and loads a skill with a manifest as a plugin. */
function zoneInSkills(path: string): Zone | undefined {
  const inside = /\/\.claude\/skills(\/.*)/s.exec(fold(path))?.[1] ?? "";
  return /\/\.claude-plugin(?:\/|$)/.test(inside) ? "own_runtime" : inside.endsWith("/skill.md") ? "skill" : undefined;
}

function zoneInWorktree([first = "", second = "", ...rest]: string[]): Zone {
  const name = fold(first);
  if (!FROZEN_IN_WORKTREE.includes(name)) return "own";
  if (!OPEN_IN_RUNTIME_FOLDER.get(name)?.includes(second)) return "own_runtime";
  return second === "worktrees" ? zoneInWorktree(rest.slice(1)) : "own";
}

/** The zones of everything that a recursive command on a resolved path would also reach, outermost first. */
export function zonesBelow(path: string, layout: Layout): Zone[] {
  const folded = fold(path);
  return layout.areas
    .filter((area) => isWithin(area.folded, folded))
    .map((area) => area.zone)
    .reverse();
}

export function isWithin(path: string, folder: string): boolean {
  return folder === "/" || path === folder || path.startsWith(`${folder}/`);
}

export function fold(name: string): string {
  return name.normalize().toUpperCase().toLowerCase();
}

/** The settings that every session of this user loads, wherever the environment has moved them. */
export function userSettingsFiles(): string[] {
  const { CLAUDE_CONFIG_DIR, CODEX_HOME, GEMINI_CLI_HOME } = variables();
  const moved: Record<string, string | undefined> = {
    ".claude": CLAUDE_CONFIG_DIR,
    ".codex": CODEX_HOME,
    ".gemini": GEMINI_CLI_HOME && `${GEMINI_CLI_HOME}/.gemini`,
  };
  const user = userFolder();
  const managed =
    process.platform === "darwin"
      ? ["/Library/Application Support/ClaudeCode", "/Library/Application Support/GeminiCli"]
      : ["/etc/claude-code", "/etc/gemini-cli"];
  return [
    ...[...FROZEN_IN_USER_FOLDER].flatMap(([name, files]) =>
      [`${user}/${name}`, moved[name]].flatMap((folder) => (folder ? files.map((file) => `${folder}/${file}`) : [])),
    ),
    `${CLAUDE_CONFIG_DIR || user}/.claude.json`,
    ...managed,
    "/etc/codex",
  ];
}

/** DuDuClaw gives each task a worktree named wt-<id>-<adjective>-<noun>. */
function isGatewayWorktree(path: string, { agent, home }: Layout): boolean {
  const prefix = `${home}/worktrees/wt-${agent.toLowerCase().replaceAll(/[_-]+/g, "-")}-`;
  return path.startsWith(prefix) && /^[a-z]+-[a-z]+(\/|$)/.test(path.slice(prefix.length));
}
