import { statSync, type Stats } from "node:fs";
import { basename } from "node:path";
import { FILES } from "@/lib/files/paths";
import { checkAccess, type Use } from "../paths/access";
import type { Block } from "../paths/blocks";
import { reachable, absolutePath, resolvePath } from "@/lib/files/resolve-path";
import { fold, isWithin } from "@/lib/home/zones";
import { Blocked, UNKNOWN, type WalkContext, type State } from "./state";

/** Names that mean one file wherever they turn up. config.toml is too common to be one of them. */
const HOME_NAMES: readonly string[] = [FILES.org, FILES.identityKey, FILES.toolCalls, FILES.securityAudit];
const OWN_NAME = /(?:^|\/)(agent\.toml|\.mcp\.json|contract\.toml|\.claude\/settings(?:\.local)?\.json)$/;
/** To the hook these would lead to its own folder. */
const SHELL_FOLDER_LINKS = ["/proc/self/cwd", "/proc/thread-self/cwd"];

/** Blocks the command unless the agent may use the path, which may be relative or partly unknown, in this way. */
export function requireAccess(use: Use, path: string, state: State, context: WalkContext): void {
  const block = objectionTo(use, path, state, context);
  if (block) throw new Blocked(block);
}

export function objectionTo(use: Use, path: string, state: State, context: WalkContext): Block | undefined {
  if (path === "") return undefined;
  const here = SHELL_FOLDER_LINKS.find((link) => isWithin(path, link));
  const absolute = absolutePath(here ? path.replace(here, ".") : path, state.cwd);
  const candidates = absolute.includes(UNKNOWN) ? guesses(absolute, context) : [absolute];
  return candidates
    .map((candidate) => checkAccess(use, candidate, context.layout, context.planned.links))
    .find(Boolean);
}

/** What a partly unknown path is judged as: the unknown as some name, as nothing, and as the way to a named file. */
function guesses(absolute: string, context: WalkContext): string[] {
  const names = absolute.split("/");
  const emptied = names.map((name) => (/\w/.test(name) ? name.replaceAll(UNKNOWN, "") : name)).join("/");
  const named = fileNamedBy(emptied, context);
  return [absolute, emptied, ...(named ? [named] : [])].map((path) => path.replaceAll(UNKNOWN, "…"));
}

/** The protected file that a path's last name would mean, if the rest of the path led there. */
export function fileNamedBy(path: string, { layout }: WalkContext): string | undefined {
  const folded = fold(path);
  if (HOME_NAMES.includes(basename(folded))) return `${layout.home}/${basename(folded)}`;
  const own = OWN_NAME.exec(folded)?.[1];
  return own && `${layout.ownFolder}/${own}`;
}

export function locate(path: string, state: State, context: WalkContext, keepLast = false): string {
  return resolvePath(absolutePath(path, state.cwd), { keepLast, plannedLinks: context.planned.links }).path;
}

/** Whether the path will be a folder once the command gets this far. */
export function isFolder(path: string, state: State, context: WalkContext): boolean {
  const resolved = locate(path, state, context);
  const { folders, removed } = context.planned;
  if (folders.has(resolved)) return true;
  return ![...removed].some((gone) => `${resolved}/`.startsWith(`${gone}/`)) && !!statsOf(resolved)?.isDirectory();
}

export function statsOf(path: string): Stats | undefined {
  try {
    return statSync(reachable(path), { throwIfNoEntry: false });
  } catch {
    // Any word of a command may be asked about, including ones that no file could be named.
    return undefined;
  }
}
