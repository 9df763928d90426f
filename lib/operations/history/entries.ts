import { sql, type Selectable } from "kysely";
import type { Action } from "@/lib/changes/proposal";
import type { Via } from "@/lib/core/operation";
import { refusals } from "@/lib/core/refusals";
import { isReversible, type Edit } from "@/lib/policy/edits";
import type { Db } from "@/lib/store/store";
import type { Tables } from "@/lib/store/tables";
import { HIDDEN, type VisibleEdits } from "@/lib/visibility";

export type HistoryEntry = {
  id: number;
  at: string;
  /** "" for an edit made outside Orgate. */
  actor: string;
  role: string;
  via: Via;
  action: Action;
  note: string | null;
  /** The entry that this one reverses. */
  undoes: number | null;
  /** The entry that reversed this one, unless that was undone in turn. */
  undone_by: number | null;
  /** False for the first import and for a restore, which have no earlier org to go back to, and for secrets alone. */
  reversible: boolean;
  /** Null where the impact is not known, as for outside edits. */
  gained: number | null;
  lost: number | null;
  /** What was left alone because another program changed it at the same moment. */
  conflicts: string[];
  /** Whether the change also did things that the asker may not see. */
  partial: boolean;
  edit_count: number;
  edits: Edit[];
};

export type StoredEntry = Selectable<Tables["changes"]>;

/** Which of some entries stand undone, and by which. An undo that was undone in turn does not count. */
export async function undoneAmong(db: Db, ids: readonly number[]): Promise<Map<number, number>> {
  const { rows: undos } = await sql<{ id: number; undoes: number }>`
    with recursive undos as (
      select id, undoes from changes where undoes in (select value from json_each(${JSON.stringify(ids)}))
      union select changes.id, changes.undoes from undos join changes on changes.undoes = undos.id
    ) select id, undoes from undos order by id desc`.execute(db);
  const undone = new Map<number, number>();
  for (const { id, undoes } of undos) if (!undone.has(id) && !undone.has(undoes)) undone.set(undoes, id);
  return undone;
}

/** An entry as one asker may see it; undefined if they may see none of it. */
export function showEntry(stored: StoredEntry, visible: VisibleEdits, undoneBy?: number): HistoryEntry | undefined {
  const edits = visible.show(JSON.parse(stored.edits) as Edit[]);
  if (edits.length === 0 && !visible.seesAll) return undefined;
  const partial = edits.length < stored.edit_count;
  return {
    id: stored.id,
    at: stored.at,
    actor: stored.role === "agent" && !visible.sees(stored.actor) ? HIDDEN : stored.actor,
    role: stored.role,
    via: stored.via as Via,
    action: stored.action as Action,
    // A note and the totals speak of the whole change.
    note: partial ? null : stored.note,
    undoes: stored.undoes,
    undone_by: undoneBy ?? null,
    reversible: stored.action !== "restore_org" && stored.via !== "startup" && edits.some(isReversible),
    gained: partial ? null : stored.gained,
    lost: partial ? null : stored.lost,
    conflicts: partial ? [] : (JSON.parse(stored.conflicts) as string[]),
    partial,
    edit_count: edits.length,
    edits,
  };
}

/** One entry, or the same refusal whether it is hidden or missing. `edits` are the stored ones, for an undo. */
export async function readEntry(
  db: Db,
  visible: VisibleEdits,
  id: number,
): Promise<{ entry: HistoryEntry; edits: Edit[] }> {
  const stored = await db.selectFrom("changes").selectAll().where("id", "=", id).executeTakeFirst();
  const entry = stored && showEntry(stored, visible, (await undoneAmong(db, [id])).get(id));
  if (!entry) throw refusals.not_found({ id: String(id) });
  return { entry, edits: visible.seesAll ? entry.edits : (JSON.parse(stored.edits) as Edit[]) };
}
