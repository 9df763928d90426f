import { homedir } from "node:os";
import { agentFolder, FILES } from "@/lib/files/paths";
import { resolvePath } from "./resolve-path";

/** Whose calls the hook judges. Both come from its command line, which the agent cannot change. */
export type Caller = { agent: string; home: string };

/** What an agent may do in each part of the file system. */
export const ZONES = {
  outside: "write",
  own: "write",
  shared: "read",
  own_settings: "read",
  own_servers: "read",
  own_runtime: "read",
  own_contract: "read",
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
type Area = { path: string; folded: string; zone: Zone };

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
  const add = (path: string, zone: Zone): void => void areas.push({ path, folded: fold(path), zone });
  // A protected file may be a symlink, and then both the link and its target need protecting.
  const protect = (path: string, zone: Zone): void => {
    const resolved = resolvePath(path);
    for (const place of [resolved.path, ...resolved.links.filter((link) => link === path)]) add(place, zone);
  };

  protect(givenHome, "home");
  for (const [name, zone] of IN_HOME) protect(`${home}/${name}`, zone);
  for (const [name, zone] of FROZEN_IN_OWN_FOLDER) protect(`${ownFolder}/${name}`, zone);
  for (const path of userSettingsFiles()) protect(path, "user_settings");
  add(ownFolder, "own");
  // Links are not followed here: an agent could point one of these at something that is not its own.
  for (const name of [`worktrees/${agent}`, "attachments"]) add(`${home}/${name}`, "own");

  // The innermost area decides. The sort is stable, so of two at one place the protected one comes first.
  return { agent, home, ownFolder, ownLinks, areas: areas.sort((a, b) => b.path.length - a.path.length) };
}

/** The zone of a resolved path. Protection ignores letter case, as macOS does; permission needs the exact name. */
export function zoneOf(path: string, layout: Layout): Zone {
  const folded = fold(path);
  const area = layout.areas.find((area) =>
    area.zone === "own" ? isWithin(path, area.path) : isWithin(folded, area.folded),
  );
  return area?.zone === "colleague" && isGatewayWorktree(path, layout) ? "own" : (area?.zone ?? "outside");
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

/** Any of these can switch hooks off, or add an MCP server under another identity. */
function userSettingsFiles(): string[] {
  const folders = [`${homedir()}/.claude`, ...(process.env.CLAUDE_CONFIG_DIR ? [process.env.CLAUDE_CONFIG_DIR] : [])];
  return [
    ...folders.flatMap((folder) => [`${folder}/settings.json`, `${folder}/settings.local.json`]),
    `${process.env.CLAUDE_CONFIG_DIR || homedir()}/.claude.json`,
    process.platform === "darwin" ? "/Library/Application Support/ClaudeCode" : "/etc/claude-code",
  ];
}

/** DuDuClaw gives each task a worktree named wt-<id>-<adjective>-<noun>. */
function isGatewayWorktree(path: string, { agent, home }: Layout): boolean {
  const prefix = `${home}/worktrees/wt-${agent.toLowerCase().replaceAll(/[_-]+/g, "-")}-`;
  return path.startsWith(prefix) && /^[a-z]+-[a-z]+(\/|$)/.test(path.slice(prefix.length));
}
