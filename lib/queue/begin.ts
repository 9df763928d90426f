import { countStart } from "@/lib/audit/count-starts";
import type { Db } from "@/lib/store/store";
import type { WorkRow } from "@/lib/store/work";
import { followRun } from "./follow-run";

/** Marks queued work as running. Of all who try at once, one gets the row and the others undefined. */
export async function begin(db: Db, item: WorkRow, dispatcher: string | null): Promise<WorkRow | undefined> {
  const begun = await db
    .updateTable("work")
    .set({ state: "running", attempt: item.attempt + 1, dispatcher, started_at: new Date().toISOString() })
    .where((where) => where.and({ id: item.id, state: "queued", attempt: item.attempt }))
    .returningAll()
    .executeTakeFirst();
  if (begun) await countStart(db, begun);
  if (begun?.source === "task") await followRun(db, begun);
  return begun;
}

/** Nothing has run, so the item waits in its old place and is decided again. */
export async function putBack(db: Db, { id, attempt }: WorkRow): Promise<void> {
  const queued = await db
    .updateTable("work")
    .set({ state: "queued", dispatcher: null, started_at: null })
    .where((where) => where.and({ id, attempt, state: "running" }))
    .returningAll()
    .executeTakeFirst();
  if (queued?.source === "task") await followRun(db, queued);
}

export function workById(db: Db, id: string): Promise<WorkRow | undefined> {
  return db.selectFrom("work").selectAll().where("id", "=", id).executeTakeFirst();
}
