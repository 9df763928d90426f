import type { ToolsEdit } from "@/lib/policy/edits";

/** Both authors' additions and removals, or null if no list holds what both meant. */
export function mergeTools({ field, before, after: mine }: ToolsEdit, theirs: string[]): string[] | null {
  if (theirs.join("\n") === before.join("\n")) return mine;
  const merged = [...new Set([...theirs, ...mine])].filter(
    (tool) => !before.includes(tool) || (mine.includes(tool) && theirs.includes(tool)),
  );
  // An empty list allows every tool, so two removals must not add up to it, and it cannot be mixed with a list.
  const allowsAll = [mine, theirs, merged].map(({ length }) => field === "allowed_tools" && length === 0);
  return new Set(allowsAll).size === 1 ? merged : null;
}
