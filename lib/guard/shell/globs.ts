import { readdirSync } from "node:fs";
import { reachable } from "@/lib/files/resolve-path";
import { locate, requireAccess, statsOf } from "./paths";
import { UNKNOWN, type WalkContext, type State } from "./state";

// Unquoted wildcards are carried through expansion as Unicode noncharacters, which tells them from quoted ones.
export const ANY_TEXT = "\uFDD1";
export const ANY_CHARACTER = "\uFDD2";

const hasWildcard = (text: string): boolean => text.includes(ANY_TEXT) || text.includes(ANY_CHARACTER);

export function markWildcards(pattern: string): string {
  return pattern.replaceAll("*", ANY_TEXT).replaceAll(/\?|\[[^\]/]+\]/g, ANY_CHARACTER);
}

export function unmarkWildcards(pattern: string): string {
  return pattern.replaceAll(ANY_TEXT, "*").replaceAll(ANY_CHARACTER, "?");
}

export function patternSource(pattern: string): string {
  return pattern
    .replaceAll(/[$()*+.?[\\\]^{|}]/g, "\\$&")
    .replaceAll(/\uFDD1+/g, ".*")
    .replaceAll(ANY_CHARACTER, ".");
}

/** In any letter case. Lowering both sides costs far less than compiling with the `i` flag. */
export function matches(pattern: string, name: string): boolean {
  return new RegExp(`^${patternSource(pattern.toLowerCase())}$`, "s").test(name.toLowerCase());
}

/** Expands wildcards against the disk, as the shell will. Listing a folder is a read of it. */
export function expandGlob(word: string, state: State, context: WalkContext): string[] {
  if (!hasWildcard(word)) return [word];
  let found = [""];
  for (const name of word.split("/")) {
    const expand = (parent: string): string[] => {
      if (!hasWildcard(name)) return [`${parent}${name}/`];
      const children = childrenMatching(name, parent || ".", state, context).map((child) => `${parent}${child}/`);
      // `**` also matches no folder at all.
      return name === ANY_TEXT + ANY_TEXT ? [parent, ...children] : children;
    };
    found = found.flatMap(expand);
  }
  const paths = found.map((path) => path.slice(0, -1)).filter(Boolean);
  const fitting = word.endsWith("/")
    ? paths.filter((path) => statsOf(locate(path, state, context))?.isDirectory())
    : paths;
  return fitting.length > 0 ? fitting : [unmarkWildcards(word)];
}

function childrenMatching(pattern: string, parent: string, state: State, context: WalkContext): string[] {
  const folder = locate(parent, state, context);
  if (folder.includes(UNKNOWN) || !statsOf(folder)?.isDirectory()) return [];
  requireAccess("read", parent, state, context);
  // Setting GLOBIGNORE turns bash's dotglob on, so `shopt -s dotglob` is recorded as that.
  const includesHidden = pattern.startsWith(".") || state.variables.has("GLOBIGNORE");
  const wanted = pattern.replaceAll(UNKNOWN, ANY_TEXT);
  return namesIn(folder).filter((name) => (includesHidden || !name.startsWith(".")) && matches(wanted, name));
}

export function namesIn(folder: string): string[] {
  try {
    return readdirSync(reachable(folder)).sort();
  } catch {
    // The shell finds nothing in a folder that it cannot list.
    return [];
  }
}
