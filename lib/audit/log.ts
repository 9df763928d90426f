import { existsSync, fchmodSync, fstatSync, renameSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { withLock } from "@/lib/files/lock";
import { errorCode } from "@/lib/files/system-error";
import { recordEnd } from "./ends";
import { hashLine, readTail, type Log } from "./lines";

const ROTATE_ABOVE_BYTES = 16 * 1024 * 1024;

type Batch = { rows: (readonly object[])[]; written: Promise<void> };
const gathering = new Map<string, Batch>();

/**
 * Resolves once the rows are in the file. Those that arrive in one turn of the event loop share one lock and one write.
 * Only event.ts and tool-call.ts build rows.
 */
export function append(dir: string, file: Log, rows: readonly object[], waitMs?: number): Promise<void> {
  const key = `${waitMs} ${file} ${dir}`;
  let batch = gathering.get(key);
  if (!batch) {
    const written = new Promise((resolve) => setImmediate(resolve)).then(() => {
      gathering.delete(key);
      return write(dir, file, batch!.rows.flat(), waitMs);
    });
    gathering.set(key, (batch = { rows: [], written }));
  }
  batch.rows.push(rows);
  return batch.written;
}

/** For a row about what has happened, or been decided, whether or not it can be written. */
export function reportMissing(event: string): (error: Error) => void {
  return (error) => console.error(`The ${event} event is missing from the audit log. ${error.message}`);
}

/** DuDuClaw appends to the same chains, so this takes the same two locks in the same order. */
function write(dir: string, file: Log, rows: readonly object[], waitMs?: number): Promise<void> {
  const chainRows = (fd: number): void => {
    const { size, mode } = fstatSync(fd);
    if (mode & 0o077) fchmodSync(fd, 0o600);
    const tail = readTail(fd, size);
    let hash = tail.hash;
    let text = tail.torn ? "\n" : "";
    const timestamp = new Date().toISOString();
    for (const row of rows) {
      const line = JSON.stringify({ _prev_hash: hash, timestamp, ...row });
      hash = hashLine(line);
      text += `${line}\n`;
    }
    writeFileSync(fd, text);
    try {
      recordEnd(dir, file, fd, { size: fstatSync(fd).size, hash, until: Date.now() });
    } catch (error) {
      // The rows are in the log, and the next append or the server records the end.
      if (!errorCode(error)) throw error;
    }
  };
  const rotateAndAppend = (): Promise<void> => {
    rotateIfLarge(join(dir, file));
    return withLock(dir, file, chainRows, waitMs);
  };
  return withLock(dir, `${file}.lock`, rotateAndAppend, waitMs);
}

function rotateIfLarge(path: string): void {
  if ((statSync(path, { throwIfNoEntry: false })?.size ?? 0) <= ROTATE_ABOVE_BYTES) return;
  const old = `${path}.old`;
  if (existsSync(old)) renameSync(old, `${path}.${new Date().toISOString().replaceAll(/[-:.]/g, "")}.old`);
  renameSync(path, old);
}
