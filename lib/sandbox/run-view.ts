import { statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join } from "node:path";
import { agentFolder, FILES } from "@/lib/files/paths";
import { forgetLinks, resolvePath } from "@/lib/files/resolve-path";
import { shownProgram } from "@/lib/home/runners";
import { isWithin, layoutFor, zoneOf, ZONES, type Layout } from "@/lib/home/zones";
import type { AgentRuntime } from "@/lib/home/connect/runtimes";
import { isAgentId } from "@/lib/policy/ids";
import { filesNamedByEnvironment } from "./environment";
import { showHome } from "./home-view";
import { sandboxRefusals } from "./refusals";
import { narrowToScope, type FolderScope } from "./scope";
import {
  findProgram,
  hideSystemSecrets,
  installedFiles,
  searchPath,
  showSystem,
  SYSTEM_FOLDERS,
  USER_KEYS,
  withPackages,
} from "./system";
import { exists, View, type Access, type Mount } from "./view";

export type Confinement = {
  home: string;
  agent: string;
  /** The program is looked for on PATH, and a relative path starts at the home. */
  command: readonly string[];
  /** The runtime whose sign-in the run gets. */
  runtime?: AgentRuntime;
  /** Full paths, or ones that start with `~/`. */
  writable?: readonly string[];
  readable?: readonly string[];
  scope?: FolderScope;
  /** Unix sockets that already listen. Each is at the same path inside. */
  sockets?: readonly string[];
};

/** The agent's zones, and where the run's private HOME goes. */
export type Places = { layout: Layout; user: string };

export function placesFor({ home, agent }: Confinement): Places {
  forgetLinks();
  const layout = isAgentId(agent) ? layoutFor({ agent, home }) : undefined;
  if (!layout || !exists(join(layout.ownFolder, "agent.toml"))) throw sandboxRefusals.agent_folder_missing({ agent });
  // At the path of the user's own, `~` still leads to what is installed or listed there.
  const user = resolvePath(homedir()).path;
  const isUsable =
    exists(user) && !isWithin(user, layout.home) && !SYSTEM_FOLDERS.some((folder) => isWithin(folder, user));
  return { layout, user: isUsable ? user : "/home/agent" };
}

/** All that a run sees, and the program that it starts. */
export function viewFor(run: Confinement, places: Places, privateMounts: Mount[]): { view: View; program: string } {
  const { layout, user } = places;
  const view = new View();
  showSystem(view);
  for (const mount of privateMounts) view.add(mount);
  for (const path of [homedir(), join(run.home, agentFolder(run.agent))]) view.follow(path);

  const installed = installedFiles(user);
  const listed = [
    ...(run.readable ?? []).map((path) => list(view, path, "read", places, installed)),
    ...(run.writable ?? []).map((path) => list(view, path, "write", places, installed)),
  ];
  showHome(view, layout, run.runtime);

  // Whatever is reached through such a link is the choice of an earlier run.
  const isSteered = (link: string): boolean => view.accessTo(link) === "write";
  const link = listed.flatMap((path) => resolvePath(path).links).find(isSteered);
  if (link) throw sandboxRefusals.replaceable_link({ link });

  const [name = ""] = run.command;
  const program = findProgram(name, layout.home);
  if (!program) throw sandboxRefusals.program_not_found({ program: shownProgram(name) });
  const programs = [program, run.runtime && findProgram(run.runtime)].flatMap((file) => {
    if (!file || resolvePath(file).links.some(isSteered)) return [];
    const path = view.follow(file);
    if (zoneOf(path, layout) === "own") return [];
    // With its folder, such as ~/.local/bin, a script can still start it by name.
    const folder = dirname(file);
    const isBin = /^\.?bin$/.test(basename(folder)) && zoneOf(view.follow(folder), layout) === "outside";
    return [withPackages(path), ...(isBin && searchPath().includes(folder) ? [folder] : [])];
  });
  const named = [...filesNamedByEnvironment(run.runtime), ...(run.sockets ?? []), ...scriptOf(run, view, places)];
  for (const path of [...installed, ...programs, ...named]) {
    if (!resolvePath(path).links.some(isSteered)) view.show(path);
  }

  hideSystemSecrets(view);
  for (const key of USER_KEYS.map((name) => join(user, name))) {
    const { path } = resolvePath(key);
    if (!view.mounts.has(path)) view.hide(path);
  }
  if (run.scope) narrowToScope(view, run.scope, layout.ownFolder);
  view.pinFolders();
  return { view, program };
}

/** The file that a command such as `python3 -u /srv/run.py` begins with, unless it is a key or Orgate's own. */
function scriptOf({ command, scope }: Confinement, view: View, { layout, user }: Places): string[] {
  const script = command.slice(1).find((argument) => !argument.startsWith("-"));
  if (!script?.startsWith("/")) return [];
  const { path } = resolvePath(script);
  // A scope would take it away with the folder that it is listed in.
  const staysVisible = view.accessTo(path) !== "nothing" && !(scope && view.at(path)?.isData);
  if (!exists(path) || !statSync(path).isFile() || staysVisible) return [];
  const closed = [join(layout.home, FILES.own), ...USER_KEYS.map((name) => join(user, name))];
  const isOpen = ["outside", "home", "shared"].includes(zoneOf(path, layout));
  return isOpen && !closed.some((folder) => isWithin(path, resolvePath(folder).path)) ? [script] : [];
}

/** Adds a path that the runner lists, and returns it with `~` spelt out. */
function list(view: View, written: string, access: Access, { layout, user }: Places, installed: string[]): string {
  const given = written.replace(/^~(?=\/|$)/, () => homedir());
  const path = given.startsWith("/") ? view.follow(given) : undefined;
  if (!path || !exists(path)) throw sandboxRefusals.listed_path_missing({ path: written });

  const allowed = ZONES[zoneOf(path, layout)];
  const settings = layout.areas.filter(({ zone }) => zone === "user_settings").map((area) => area.path);
  const standIns = [...view.mounts.values()].filter(
    (mount) => mount.source && mount.path !== path && !isWithin(mount.path, layout.ownFolder),
  );
  const closed = [user, "/proc", "/dev", ...standIns.map((mount) => mount.path)];
  const protects =
    [...closed, ...(access === "write" ? settings : [])].find((inner) => isWithin(inner, path)) ??
    (allowed === "nothing" || (allowed === "read" && access === "write") ? path : undefined) ??
    installed.find((outer) => access === "write" && isWithin(path, resolvePath(outer).path));
  if (protects) throw sandboxRefusals.listed_path_protected({ path: written, protects });
  view.add({ path, access, isData: true });
  return given;
}
