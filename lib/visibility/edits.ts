import { boundAgent, type Actor } from "@/lib/core/actor";
import type { Snapshot } from "@/lib/home/snapshot";
import type { Edit, Folder } from "@/lib/policy/edits";
import { managerId, type Row } from "@/lib/policy/org";
import { agentsVisibleTo } from "./agents";

/** Stands for an agent that the asker may not know of. No id looks like it. */
export const HIDDEN = "…";

export type VisibleEdits = {
  seesAll: boolean;
  sees: (id: string) => boolean;
  /** The edits that the asker may see, with whatever else they name taken out. */
  show: (edits: readonly Edit[]) => Edit[];
};

/** An edit of an agent's name or place, which is all that a manager sees. The history's index is built by this. */
export function isPlacement(edit: Edit): edit is Extract<Edit, { type: "row" | "folder" | "field" }> {
  return edit.type === "row" || edit.type === "folder" || edit.type === "field";
}

/** A manager sees the names and placement of visible agents; policy, pairs and capabilities are not theirs to see. */
export function editsVisibleTo(actor: Actor, snapshot: Snapshot): VisibleEdits {
  if (boundAgent(actor) === undefined) return { seesAll: true, sees: () => true, show: (edits) => [...edits] };
  const sees = agentsVisibleTo(actor, snapshot.forLists());
  const manager = (written: string): string => (!managerId(written) || sees(managerId(written)) ? written : HIDDEN);
  const row = (value: Row | null): Row | null => value && { ...value, reports_to: manager(value.reports_to) };
  const folder = (value: Folder | null): Folder | null => value && { display_name: value.display_name };

  function showOne(edit: Edit): Edit[] {
    if (!isPlacement(edit) || !sees(edit.id)) return [];
    if (edit.type === "row") return [{ type: "row", id: edit.id, before: row(edit.before), after: row(edit.after) }];
    if (edit.type === "folder") return [{ ...edit, before: folder(edit.before), after: folder(edit.after) }];
    return [edit.field === "reports_to" ? { ...edit, before: manager(edit.before), after: manager(edit.after) } : edit];
  }
  return { seesAll: false, sees, show: (edits) => edits.flatMap(showOne) };
}
