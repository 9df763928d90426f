import type { Instance } from "@/lib/core/instance";
import { attempt } from "@/lib/files/watched";
import { copyLineage } from "@/lib/gate/lineage";
import { nextFirings } from "@/lib/queue/cron";
import { enqueue } from "@/lib/queue/enqueue";
import type { Db } from "@/lib/store/store";
import type { ScheduleRow, WorkRow } from "@/lib/store/work";

/** Queues the work of every schedule that is due. Times missed while nothing was dispatching make one firing. */
export async function fireSchedules({ db }: Instance): Promise<WorkRow[]> {
  const due = await db.selectFrom("schedules").selectAll().where("next_at", "<=", new Date().toISOString()).execute();
  const fired: WorkRow[] = [];
  for (const schedule of due) {
    const item = await db.transaction().execute((transaction) => fire(transaction, schedule));
    if (item) fired.push(item);
  }
  return fired;
}

async function fire(db: Db, schedule: ScheduleRow): Promise<WorkRow | undefined> {
  const { id, name, cron, cron_timezone, sender, target, task, next_at } = schedule;
  const moved = await db
    .updateTable("schedules")
    .set({ next_at: attempt(() => nextFirings(cron, cron_timezone)).value?.[0] ?? null })
    .where((where) => where.and({ id, next_at }))
    .executeTakeFirst();
  // Another dispatcher was first.
  if (moved.numUpdatedRows === 0n) return undefined;
  // While the last firing is still waiting, more of the same would only pile up behind it.
  const waiting = await db
    .selectFrom("work")
    .selectAll()
    .where((where) => where.and({ source_id: id, state: "queued" }))
    .executeTakeFirst();
  const firing = { source: "schedule", source_id: id, name, sender, target, prompt: task } as const;
  return (
    waiting ??
    enqueue(db, { ...firing, ...copyLineage(schedule), owner: schedule.owner, owner_name: schedule.owner_name })
  );
}
