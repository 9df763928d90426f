import type { Instance } from "@/lib/core/instance";
import { workById } from "@/lib/queue/begin";
import { currentRuns } from "@/lib/queue/room";
import { INTERRUPTED } from "./outcome";
import { endRun } from "./run";
import { isAlive, removeRunLocks, savedOutcome } from "./run-files";
import { killGroup } from "./run-process";

/** Ends the runs that their dispatcher has left, and any runner with nobody to enforce its limits. Gives their items' ids. */
export async function recoverRuns(instance: Instance, isOwn: (run: string) => boolean): Promise<string[]> {
  const { dir, db } = instance;
  const recovered: string[] = [];
  for (const run of await currentRuns(db)) {
    if (isOwn(run.id) || (await isAlive(dir, run.id, "dispatcher"))) continue;
    const item = await workById(db, run.work_id);
    if (item?.dispatcher === run.id && (await isAlive(dir, run.id, "runner"))) killGroup(item.pid, "SIGKILL");
    await endRun(instance, run, savedOutcome(dir, run.id) ?? INTERRUPTED);
    removeRunLocks(dir, run.id);
    if (item?.state === "running") recovered.push(item.id);
  }
  return recovered;
}
