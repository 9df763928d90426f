import { readdirSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { linkTarget, resolvePath } from "@/lib/files/resolve-path";
import {
  FROZEN_IN_OWN_FOLDER,
  FROZEN_IN_WORKTREE,
  isWithin,
  OPEN_IN_RUNTIME_FOLDER,
  zoneOf,
  ZONES,
  type Layout,
} from "@/lib/home/zones";
import type { AgentRuntime } from "@/lib/home/connect/runtimes";
import { sandboxRefusals } from "./refusals";
import { ensureExists, exists, type View } from "./view";

/** Turns the guard's zones into mounts. */
export function showHome(view: View, layout: Layout, runtime?: AgentRuntime): void {
  const { home, ownFolder } = layout;
  view.add({ path: home, access: "nothing" });
  for (const { path, zone } of layout.areas.toReversed()) {
    if (ZONES[zone] === "nothing") view.hide(path);
    else if (zone === "shared" && exists(view.follow(path)) && !linkTarget(path))
      view.add({ path, access: "read", isData: true });
  }

  // Outside the agent's folder, what it owns is made for it, since it could not make it itself.
  for (const { path, zone, holds } of layout.areas) {
    if (zone !== "own" || isWithin(path, ownFolder) || !isPlain(path)) continue;
    ensureExists(dirname(path));
    ensureExists(path);
    open(view, path);
    if (holds) freezeWorktree(view, layout, path);
  }
  const worktrees = join(home, "worktrees");
  for (const path of entriesOf(worktrees)) {
    if (view.mounts.has(path) || zoneOf(path, layout) !== "own" || !isPlain(path)) continue;
    open(view, path);
    freezeWorktree(view, layout, path);
  }

  open(view, ownFolder);
  for (const name of FROZEN_IN_OWN_FOLDER.keys()) freeze(view, join(ownFolder, name));
  const runtimeFolder = `.${runtime ?? "claude"}`;
  for (const name of OPEN_IN_RUNTIME_FOLDER.get(runtimeFolder) ?? [])
    ensureExists(join(ownFolder, runtimeFolder, name));
  for (const name of OPEN_IN_RUNTIME_FOLDER.keys()) openWorkIn(view, layout, join(ownFolder, name));
  for (const name of OPEN_IN_RUNTIME_FOLDER.keys()) freezeLinkedSettings(view, layout, join(ownFolder, name));
}

function open(view: View, path: string): void {
  view.add({ path, access: "write", isData: true });
}

/** What is put in place of a missing file stays, because removing it would unfreeze it for another run. */
function freeze(view: View, path: string, isData = false): void {
  // Nothing can be mounted on a symlink itself.
  if (linkTarget(path)) throw sandboxRefusals.replaceable_link({ link: path });
  ensureExists(path);
  view.add({ path, access: "read", isData });
}

function openWorkIn(view: View, layout: Layout, runtimeFolder: string): void {
  for (const name of OPEN_IN_RUNTIME_FOLDER.get(basename(runtimeFolder)) ?? []) {
    const path = join(runtimeFolder, name);
    if (!exists(path) || !isPlain(path)) continue;
    open(view, path);
    if (name === "worktrees") for (const worktree of entriesOf(path)) freezeWorktree(view, layout, worktree);
  }
}

function freezeWorktree(view: View, layout: Layout, worktree: string): void {
  if (!isPlain(worktree)) return;
  // DuDuClaw starts sessions in the home's worktrees. In the others, a stand-in would only get committed.
  const startsSessions = !isWithin(worktree, layout.ownFolder) && exists(join(worktree, ".git"));
  for (const name of FROZEN_IN_WORKTREE) {
    const path = join(worktree, name);
    if (!startsSessions && (!exists(path) || linkTarget(path))) continue;
    freeze(view, path, true);
    openWorkIn(view, layout, path);
  }
}

/** A symlink in a frozen folder cannot be changed, but what it leads to could be. */
function freezeLinkedSettings(view: View, layout: Layout, folder: string): void {
  for (const entry of entriesOf(folder)) {
    if (ZONES[zoneOf(entry, layout)] === "write") continue;
    if (!linkTarget(entry)) {
      freezeLinkedSettings(view, layout, entry);
      continue;
    }
    const { path, links } = resolvePath(entry);
    const link = links.find((link) => view.accessTo(link) === "write");
    if (link) throw sandboxRefusals.replaceable_link({ link });
    if (view.accessTo(path) === "write") {
      if (!exists(dirname(path))) throw sandboxRefusals.replaceable_link({ link: entry });
      freeze(view, path);
    }
    // Without its settings the runtime would start with no hook.
    if (ZONES[zoneOf(path, layout)] !== "nothing" && !isFolder(path)) view.show(entry);
  }
}

function isPlain(path: string): boolean {
  return resolvePath(path).links.length === 0;
}

function isFolder(path: string): boolean {
  return exists(path) && !linkTarget(path) && statSync(path).isDirectory();
}

function entriesOf(folder: string): string[] {
  return isFolder(folder) ? readdirSync(folder).map((name) => join(folder, name)) : [];
}
