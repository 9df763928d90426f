import { closeSync, constants, mkdirSync, openSync, readFileSync, renameSync, writeSync } from "node:fs";
import { join } from "node:path";
import { FILES } from "@/lib/files/paths";
import { errorCode } from "@/lib/files/system-error";
import { firstLineOf, headOf, idOfLog, readTail, timeOfLine, type Log } from "./lines";

// A hash chain cannot show that its last rows are gone, so how far each file has come is recorded apart from it.

export const ENDS_FOLDER = `${FILES.own}/audit-ends`;

/** How far a log file had come when Orgate last saw it. Times are in milliseconds since the epoch. */
export type End = {
  log: Log;
  /** The file's `id`. */
  file: number;
  size: number;
  /** Of the last line. There is none for a file that was compressed before Orgate saw it. */
  hash?: string;
  from: number;
  until: number;
};

/** Records are all of one length and written in place: every append writes one, and a rename costs far more. */
const RECORD_BYTES = 256;

export function endName(log: Log, file: number): string {
  return `${log}.${file}.json`;
}

/** Records the end of the open file. Call it with the log locked. */
export function recordEnd(dir: string, log: Log, fd: number, now: Pick<End, "size" | "hash" | "until">): void {
  const head = headOf(fd);
  const file = idOfLog(head);
  const path = join(dir, ENDS_FOLDER, endName(log, file));
  const earlier = readEnd(path);
  // The file was cut, and new rows must not cover that up.
  if (earlier && !stillEndsAt(fd, now.size, earlier)) renameSync(path, `${path}.${earlier.size}-${earlier.until}`);
  const from = earlier?.from ?? (timeOfLine(firstLineOf(head).toString("latin1")) || now.until);
  writeEnd(dir, { log, file, from, ...now }, !earlier);
}

export function writeEnd(dir: string, end: End, isNew: boolean): void {
  if (isNew) mkdirSync(join(dir, ENDS_FOLDER), { recursive: true, mode: 0o700 });
  const fd = openSync(
    join(dir, ENDS_FOLDER, endName(end.log, end.file)),
    constants.O_WRONLY | constants.O_CREAT,
    0o600,
  );
  try {
    writeSync(fd, `${JSON.stringify(end).padEnd(RECORD_BYTES - 1)}\n`, 0);
  } finally {
    closeSync(fd);
  }
}

/** Undefined if there is none, or a crash left it half written. */
export function readEnd(path: string): End | undefined {
  try {
    const end = JSON.parse(readFileSync(path, "utf8")) as End | null;
    return end && [end.file, end.size, end.from, end.until].every(Number.isFinite) ? end : undefined;
  } catch (error) {
    if (error instanceof SyntaxError || errorCode(error) === "ENOENT") return undefined;
    throw error;
  }
}

/** Whether an open file of this size still has the recorded line in the recorded place. */
export function stillEndsAt(fd: number, size: number, end: End): boolean {
  return size >= end.size && (end.hash === undefined || readTail(fd, end.size).hash === end.hash);
}
