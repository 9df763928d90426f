import { lstatSync, readlinkSync } from "node:fs";
import { borrowedViewpoint } from "./viewpoint";

const MOST_LINKS = 40;

export type Resolved = {
  /** Absolute, with no `.`, `..` or symlink left in it. */
  path: string;
  /** Where each symlink on the way was. */
  links: string[];
};

export type ResolveOptions = {
  /** Stop at a final symlink, as `rm` and `mv` do. */
  keepLast?: boolean;
  /** Symlinks that will exist by the time the path is used, by where they are. */
  plannedLinks?: ReadonlyMap<string, string>;
};

/**
 * Follows an absolute path as the kernel would: `link/..` is the parent of the link's target. Unlike realpath(3) it
 * also works where nothing exists yet, so a write through a dangling link is judged where it would land.
 */
export function resolvePath(absolute: string, { keepLast, plannedLinks }: ResolveOptions = {}): Resolved {
  const pending = absolute.split("/").reverse();
  const links: string[] = [];
  let path = "";
  for (let name = pending.pop(); name !== undefined; name = pending.pop()) {
    if (name === "" || name === ".") continue;
    if (name === "..") {
      path = path.slice(0, path.lastIndexOf("/") + 1).slice(0, -1);
      continue;
    }
    const next = `${path}/${name}`;
    const target = keepLast && pending.length === 0 ? undefined : (plannedLinks?.get(next) ?? linkTarget(next));
    if (target === undefined) {
      path = next;
      continue;
    }
    if (links.push(next) > MOST_LINKS) throw new Error(`${next} is a loop of symbolic links`);
    if (target.startsWith("/")) path = "";
    pending.push(...target.split("/").reverse());
  }
  return { path: path || "/", links };
}

/** Joins without tidying `..` away, which would be wrong after a symlink. */
export function absolutePath(path: string, cwd: string): string {
  return path.startsWith("/") ? path : `${cwd}/${path}`;
}

// The judging of one call asks about the same few folders again and again.
const linkTargets = new Map<string, string | undefined>();

export function forgetLinks(): void {
  linkTargets.clear();
}

export function linkTarget(path: string): string | undefined {
  if (!linkTargets.has(path)) linkTargets.set(path, readLink(path));
  return linkTargets.get(path);
}

/** Where this process finds the file that an absolute path names. Only under a borrowed viewpoint is that elsewhere. */
export function reachable(path: string): string {
  const root = borrowedViewpoint()?.root;
  return root ? root + resolvePath(path).path : path;
}

function readLink(given: string): string | undefined {
  const { root = "", pid } = borrowedViewpoint() ?? {};
  // These two lead to whoever reads them.
  if (pid && given === "/proc/self") return pid;
  if (pid && given === "/proc/thread-self") return `${pid}/task/${pid}`;
  const path = root + given;
  try {
    return lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ? readlinkSync(path) : undefined;
  } catch {
    // Too long, under a file, or closed to this user: the tool cannot follow it either.
    return undefined;
  }
}
