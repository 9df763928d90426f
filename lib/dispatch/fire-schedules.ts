import type { Instance } from "@/lib/core/instance";
import { copyLineage } from "@/lib/gate/lineage";
import { rememberingFirings } from "@/lib/queue/cron";
import { enqueue } from "@/lib/queue/enqueue";
import { openFiring } from "@/lib/queue/room";
import type { Db } from "@/lib/store/store";
import type { ScheduleRow, WorkRow } from "@/lib/store/work";
import { BATCH, betweenBatches } from "./batches";

/** Queues the work of every schedule that is due. Times missed while nothing was dispatching make one firing. */
export async function* fireSchedules({ db }: Instance): AsyncGenerator<WorkRow> {
  const now = new Date().toISOString();
  const batch = db.selectFrom("schedules").selectAll().where("next_at", "<=", now).orderBy("next_at").limit(BATCH);
  const timesOf = rememberingFirings(1);
  for (;;) {
    const due = await batch.execute();
    if (due.length === 0) return;
    // Before the transaction, since this is the slow part.
    const next = due.map(timesOf);
    yield* await db.transaction().execute(async (transaction) => {
      const fired: (WorkRow | undefined)[] = [];
      for (const [index, schedule] of due.entries())
        fired.push(await fire(transaction, schedule, next[index]![0] ?? null));
      return fired.filter((item) => item !== undefined);
    });
    // If the clock went back, the times just set could be due for ever.
    if (due.length < BATCH || new Date().toISOString() < now) return;
    await betweenBatches();
  }
}

/** False if another dispatcher, or a person, was first. */
export async function moveSchedule(
  db: Db,
  { id, next_at }: Pick<ScheduleRow, "id" | "next_at">,
  next: string | null,
): Promise<boolean> {
  const { numUpdatedRows } = await db
    .updateTable("schedules")
    .set({ next_at: next })
    .where((where) => where.and({ id, next_at }))
    .executeTakeFirst();
  return numUpdatedRows > 0;
}

async function fire(db: Db, schedule: ScheduleRow, next: string | null): Promise<WorkRow | undefined> {
  if (!(await moveSchedule(db, schedule, next))) return undefined;
  const { id, name, sender, target, task, owner, owner_name } = schedule;
  const open = await openFiring(db, id);
  if (open) return open.state === "queued" ? open : undefined;
  const firing = { source: "schedule", source_id: id, name, sender, target, prompt: task, owner, owner_name } as const;
  return enqueue(db, { ...firing, ...copyLineage(schedule) });
}
