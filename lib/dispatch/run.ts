import { setTimeout as sleep } from "node:timers/promises";
import { sql } from "kysely";
import type { Instance } from "@/lib/core/instance";
import type { Settings } from "@/lib/home/settings-file";
import { begin, putBack, workById } from "@/lib/queue/begin";
import { judgeQueued } from "@/lib/queue/recheck";
import { currentRuns, isFull, isOccupied, lentPlaces } from "@/lib/queue/room";
import { settle, type Settlement } from "@/lib/queue/settle";
import { isBusy, type Db } from "@/lib/store/store";
import type { RunRow, WorkRow } from "@/lib/store/work";
import { withReport, type Outcome } from "./outcome";
import { removeOutcome, saveOutcome } from "./run-files";
import { sendToBack } from "./turns";

/** Takes a place for a run and begins its item. Undefined if, by the time it had the database, either had gone. */
export function beginRun(
  instance: Instance,
  run: RunRow,
  item: WorkRow,
  settings: Settings,
): Promise<WorkRow | undefined> {
  return instance.db.transaction().execute(async (db) => {
    const runs = await currentRuns(db);
    const place = isFull(runs, settings) ? lentPlaces(runs).get(item.id) : run.id;
    if (!place || isOccupied(runs, settings, run.agent)) return undefined;
    const begun = judgeQueued(instance, item) === "allowed" ? await begin(db, item, run.id) : undefined;
    if (!begun) return undefined;
    await db
      .insertInto("runs")
      .values({ ...run, place })
      .execute();
    await sendToBack(db, run.agent);
    return begun;
  });
}

/** Records how a run ended, and frees its place. Doing it again changes nothing. */
export async function endRun(instance: Instance, run: RunRow, outcome: Outcome): Promise<void> {
  const item = await workById(instance.db, run.work_id);
  if (item?.state === "running" && item.dispatcher === run.id) {
    if (outcome === "not started") await instance.db.transaction().execute((db) => putBack(db, item));
    else await settle(instance, item, withReport(outcome, item));
  }
  await instance.db.transaction().execute(async (db) => {
    if (outcome !== "not started") await keepOutputIfCancelled(db, run, outcome);
    await db.deleteFrom("runs").where("id", "=", run.id).execute();
    await sendToBack(db, run.agent);
  });
  removeOutcome(instance.dir, run.id);
}

/** A cancellation ends the item at once, and what the runner printed arrives only when it has stopped. */
async function keepOutputIfCancelled(
  db: Db,
  run: RunRow,
  { output = null, error_output, exit_code }: Settlement,
): Promise<void> {
  await db
    .updateTable("work")
    .set({ output: sql`coalesce(output, ${output})`, error_output, exit_code })
    .where((where) => where.and({ id: run.work_id, state: "cancelled", dispatcher: run.id }))
    .execute();
}

/** The outcome goes to a file first. If the database never takes it from this process, the next dispatcher finds it there. */
export async function recordOutcome(
  instance: Instance,
  run: RunRow,
  outcome: Outcome,
  signal: AbortSignal,
): Promise<void> {
  saveOutcome(instance.dir, run.id, outcome);
  await outlastingBusy(signal, () => endRun(instance, run, outcome));
}

/** Tries a write again for as long as another process holds the database, or until `signal`. */
export async function outlastingBusy(signal: AbortSignal, write: () => Promise<unknown>): Promise<void> {
  for (; ; await sleep(100)) {
    try {
      return void (await write());
    } catch (error) {
      if (signal.aborted || !isBusy(error)) throw error;
    }
  }
}
