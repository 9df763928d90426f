import type { Instance } from "@/lib/core/instance";
import { workById } from "@/lib/queue/begin";
import { settle } from "@/lib/queue/settle";
import type { WorkRow } from "@/lib/store/work";
import { INTERRUPTED } from "./outcome";
import { isAlive, removeRunLocks } from "./run-locks";
import { killGroup } from "./run-process";

/** Ends the runs whose dispatcher has died, and any runner that it left with nobody to enforce its limits. */
export async function recoverRuns(instance: Instance, isOwn: (run: string) => boolean): Promise<WorkRow[]> {
  const { dir, db } = instance;
  const running = await db.selectFrom("work").select(["id", "dispatcher"]).where("state", "=", "running").execute();
  const recovered: WorkRow[] = [];
  for (const { id, dispatcher: run } of running) {
    if (run === null || isOwn(run) || (await isAlive(dir, run, "dispatcher"))) continue;
    const item = (await workById(db, id))!;
    if (item.dispatcher === run && item.state === "running") {
      if (await isAlive(dir, run, "runner")) killGroup(item.pid, "SIGKILL");
      if (await settle(instance, item, INTERRUPTED)) recovered.push(item);
    }
    removeRunLocks(dir, run);
  }
  return recovered;
}
