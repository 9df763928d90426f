import { setImmediate as letOthersRun } from "node:timers/promises";
import { writeEvents } from "@/lib/audit/event";
import { reportMissing } from "@/lib/audit/log";
import type { Instance } from "@/lib/core/instance";
import { rememberingFirings } from "@/lib/queue/cron";
import type { Db } from "@/lib/store/store";
import { BATCH } from "./batches";
import { moveSchedule } from "./fire-schedules";

/** As in cron, a step back of less than this is a correction, and what has just fired does not fire again. */
const CORRECTION_MS = 3 * 60 * 60 * 1000;

/** Brings back each schedule whose next time was set by a clock that was ahead. */
export async function rewindSchedules({ db, dir }: Instance): Promise<void> {
  const schedules = await rewindEach(db);
  if (schedules > 0)
    await writeEvents(dir, [{ type: "schedules_rewound", details: { schedules } }]).catch(
      reportMissing("schedules_rewound"),
    );
}

async function rewindEach(db: Db): Promise<number> {
  const active = db
    .selectFrom("schedules")
    .select(["seq", "id", "cron", "cron_timezone", "next_at"])
    .where("next_at", "is not", null);
  const timesOf = rememberingFirings(2);
  for (let [after, moved] = [0, 0]; ; await letOthersRun()) {
    const batch = await active.where("seq", ">", after).orderBy("seq").limit(BATCH).execute();
    const times = batch.map(timesOf);
    for (const [index, schedule] of batch.entries()) {
      const [first, second] = times[index]!;
      if (!first || !second || schedule.next_at! <= first) continue;
      const next = (await hasJustFired(db, schedule.id, first, second)) ? second : first;
      if (next < schedule.next_at! && (await moveSchedule(db, schedule, next))) moved++;
    }
    if (batch.length < BATCH) return moved;
    after = batch.at(-1)!.seq;
  }
}

async function hasJustFired(db: Db, schedule: string, time: string, following: string): Promise<boolean> {
  const firings = db.selectFrom("work").select("created_at").where("source_id", "=", schedule);
  const at = (await firings.orderBy("seq", "desc").limit(1).executeTakeFirst())?.created_at;
  return at !== undefined && at >= time && at < following && Date.parse(at) - Date.now() < CORRECTION_MS;
}
