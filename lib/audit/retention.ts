import { rmSync } from "node:fs";
import { join } from "node:path";
import type { Instance } from "@/lib/core/instance";
import { withLock } from "@/lib/files/lock";
import { dayOf, removeDaysBefore } from "@/lib/store/traffic";
import { writeEvents, type AuditEvent } from "./event";
import { filesOf, type LogFile } from "./files";
import { LOGS, type Log } from "./lines";
import { forgetFile } from "./losses";
import { tallyOf } from "./traffic";

/**
 * Removes the counts of the days that ended before a time, and the rotated logs that were last written before it.
 * It gives the files' names. They are not reported as lost.
 */
export async function pruneAudit(instance: Instance, before: Date): Promise<string[]> {
  const { dir, db } = instance;
  await tallyOf(instance).read(() => removeDaysBefore(db, dayOf(before.getTime())));
  const removed: string[] = [];
  for (const log of LOGS) {
    const due = dueFiles(dir, log, before);
    if (due.length === 0) continue;
    // Logged first, and a failure stops it: rows must not go without a trace.
    await writeEvents(dir, due.map(eventFor));
    await withLock(dir, `${log}.lock`, () => {
      // Under their names of now, since the log may have been rotated meanwhile.
      for (const { id, name } of dueFiles(dir, log, before)) {
        if (!due.some((file) => file.id === id)) continue;
        forgetFile(dir, log, id);
        rmSync(join(dir, name), { force: true });
        removed.push(name);
      }
    });
  }
  return removed;
}

/** Oldest first. A file stays for as long as the next one's chain cannot be checked without it. */
function dueFiles(dir: string, log: Log, before: Date): LogFile[] {
  const due: LogFile[] = [];
  let isNeeded = false;
  for (const file of filesOf(dir, log)) {
    const isOld = file.name !== log && file.changed < before.getTime();
    if (isOld && !isNeeded) due.unshift(file);
    isNeeded = due[0] !== file && Boolean(file.continues);
  }
  return due;
}

function eventFor({ name, began, changed }: LogFile): AuditEvent {
  const [from, until] = [began, changed].map((time) => new Date(time).toISOString());
  return { type: "audit_pruned", details: { name, note: `${from} to ${until}` } };
}
