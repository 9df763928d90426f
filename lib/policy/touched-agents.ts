import type { Edit } from "./edits";
import { managerId } from "./org";
import { readPair } from "./rules";

/** The agents that are edited, then both of each pair, and the managers who gain or lose a report. */
export function agentsTouchedBy(edits: readonly Edit[]): string[] {
  const edited = edits.flatMap((edit) => ("id" in edit ? [edit.id] : []));
  return [...new Set([...edited, ...edits.flatMap(othersIn)])].filter(Boolean);
}

function othersIn(edit: Edit): readonly string[] {
  if (edit.type === "pair") return readPair(edit.entry) ?? [];
  if (edit.type === "row") return [edit.before?.reports_to, edit.after?.reports_to].map(managerIn);
  return edit.type === "field" && edit.field === "reports_to" ? [edit.before, edit.after].map(managerIn) : [];
}

/** An edit that was read from a log may hold anything. */
function managerIn(written: unknown): string {
  return typeof written === "string" ? managerId(written) : "";
}
