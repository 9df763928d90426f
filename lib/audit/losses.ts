import { closeSync, existsSync, fstatSync, openSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { groupBy } from "@/lib/common/collections";
import { withLock } from "@/lib/files/lock";
import { fileRefusals } from "@/lib/files/refusals";
import { errorCode, systemCause } from "@/lib/files/system-error";
import { endName, ENDS_FOLDER, readEnd, recordEnd, stillEndsAt, writeEnd, type End } from "./ends";
import { filesOf, type LogFile } from "./files";
import { LOGS, readTail, type Log } from "./lines";

/** Rows that Orgate saw in a log and that are no longer there. */
export type Loss = Pick<End, "log" | "from" | "until"> & {
  /** The file that was cut, by its name of today. Null if the whole file is gone. */
  file: string | null;
  /** The records that show it. */
  records: string[];
};

/** Oldest first. It reads a few lines of each file, whatever the size of the logs. */
export function findLosses(dir: string): Loss[] {
  // A file that is renamed during one look may be missed by it.
  return lookForLosses(dir).length > 0 ? lookForLosses(dir) : [];
}

function lookForLosses(dir: string): Loss[] {
  // The records first: rows that are appended meanwhile then only add to the files.
  const ends = readEnds(dir);
  const files = new Map(LOGS.flatMap((log) => filesOf(dir, log).map((file) => [endName(log, file.id), file])));
  const fileOf = ({ log, file }: End): LogFile | undefined => files.get(endName(log, file));
  const unmet = ends.filter((end) => !fileOf(end) || !holds(dir, fileOf(end)!, end)).sort((a, b) => a.until - b.until);
  return [...groupBy(unmet, ({ log, file }) => endName(log, file)).values()].map((ofOneFile) => {
    const last = ofOneFile.at(-1)!;
    const { log, from, until } = last;
    return { log, from, until, file: fileOf(last)?.name ?? null, records: ofOneFile.map(({ record }) => record) };
  });
}

function readEnds(dir: string): (End & { record: string })[] {
  const folder = join(dir, ENDS_FOLDER);
  try {
    return (existsSync(folder) ? readdirSync(folder) : []).flatMap((record) => {
      const end = readEnd(join(folder, record));
      return end ? [{ ...end, record }] : [];
    });
  } catch (error) {
    throw fileRefusals.file_unreadable({ file: ENDS_FOLDER, cause: systemCause(error) });
  }
}

function holds(dir: string, { name, size, compressed }: LogFile, end: End): boolean {
  // gzip states a size in 32 bits.
  if (compressed) return size >= end.size % 2 ** 32;
  return withOpen(dir, name, (fd) => stillEndsAt(fd, size, end)) ?? false;
}

/** Undefined if the file is not there. */
function withOpen<Result>(dir: string, file: string, work: (fd: number) => Result): Result | undefined {
  let fd: number;
  try {
    fd = openSync(join(dir, file), "r");
  } catch (error) {
    if (errorCode(error) === "ENOENT") return undefined;
    throw fileRefusals.file_unreadable({ file, cause: systemCause(error) });
  }
  try {
    return work(fd);
  } finally {
    closeSync(fd);
  }
}

/** Records the rows that other programs have appended, and files from before there were records. */
export async function recordEnds(dir: string): Promise<void> {
  for (const log of LOGS) {
    const isAhead = ({ id, size, compressed, unreadable }: LogFile): boolean => {
      const end = readEnd(join(dir, ENDS_FOLDER, endName(log, id)));
      return !unreadable && (!end || (!compressed && size > end.size));
    };
    const recordAll = (): void => {
      for (const file of filesOf(dir, log).filter(isAhead)) record(dir, log, file);
    };
    if (filesOf(dir, log).some(isAhead)) await withLock(dir, `${log}.lock`, recordAll);
  }
}

function record(dir: string, log: Log, { name, id, compressed, began, changed }: LogFile): void {
  const until = Math.round(changed);
  if (!compressed) {
    withOpen(dir, name, (fd) => {
      const now = fstatSync(fd).size;
      if (now > 0) recordEnd(dir, log, fd, { size: now, hash: readTail(fd, now).hash, until });
    });
  } else {
    // That it is there, and no more: the size that a half-written gzip file states is noise.
    writeEnd(dir, { log, file: id, size: 0, from: Math.round(began), until }, true);
  }
}

/** Stops expecting a file that is about to be removed. Call it with the log locked. */
export function forgetFile(dir: string, log: Log, id: number): void {
  for (const { record } of readEnds(dir).filter((end) => end.log === log && end.file === id))
    rmSync(join(dir, ENDS_FOLDER, record), { force: true });
}

export function forgetLoss(dir: string, { log, records }: Loss): Promise<void> {
  return withLock(dir, `${log}.lock`, () => {
    for (const name of records) rmSync(join(dir, ENDS_FOLDER, name), { force: true });
  });
}
