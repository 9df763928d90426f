import { join } from "node:path";
import type { Entity } from "@/lib/cedar/entity";
import { resolvePath } from "@/lib/files/resolve-path";
import { isWithin } from "@/lib/home/zones";
import { exists, type View } from "./view";

export type FolderScope = { path: string; write: boolean };

const WRITING_ACTIONS = ["tool.Write", "tool.Edit", "tool.MultiEdit", "tool.NotebookEdit"];

/** What a runtime reads in the agent's folder to learn who it is. */
const INSTRUCTIONS = [
  "SOUL.md",
  "CLAUDE.md",
  "AGENTS.md",
  "GEMINI.md",
  ".claude/CLAUDE.md",
  ".codex/AGENTS.md",
  ".gemini/GEMINI.md",
];

/** What the sandbox can enforce of a grant, given the actions that it allows now. */
export function folderScope({ type, id }: Entity, actions: readonly string[]): FolderScope | undefined {
  if (type !== "Folder" && type !== "File") return undefined;
  return { path: id, write: actions.some((action) => WRITING_ACTIONS.includes(action)) };
}

/** Only takes away, as a grant does: any agent can make one, so a scope must open nothing that was closed. */
export function narrowToScope(view: View, scope: FolderScope, ownFolder: string): void {
  // A grant is compared with real paths, so any other scope holds nothing.
  const { path } = resolvePath(scope.path);
  const isReal = path === scope.path.replace(/(?<=.)\/+$/, "") && exists(path);
  const around = view.at(path);
  if (isReal && around?.isData) view.add({ ...around, path });

  for (const mount of view.outermostFirst().filter(({ isData }) => isData)) {
    if (isReal && isWithin(mount.path, path)) {
      if (!scope.write) view.add({ ...mount, access: "read" });
      continue;
    }
    view.mounts.delete(mount.path);
    view.hide(mount.path);
  }
  if (!view.mounts.has(ownFolder)) view.add({ path: ownFolder, access: "nothing" });
  for (const file of INSTRUCTIONS.map((name) => join(ownFolder, name))) {
    if (view.accessTo(file) === "nothing" && resolvePath(file).links.length === 0) view.show(file);
  }
}
