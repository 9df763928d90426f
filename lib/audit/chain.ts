import { createHash } from "node:crypto";
import type { FileHandle } from "node:fs/promises";
import { filesOf, type LogFile } from "./files";
import { CHAIN_START, LOGS, LONGEST_LINE, type Log } from "./lines";
import { openLogFile } from "./open";

const [NEWLINE, RETURN, SPACE] = [0x0a, 0x0d, 0x20];
const BREAKS_LISTED = 20;

export type ChainReport = {
  file: string;
  /** Rows that carry a hash, and so were checked. */
  checked: number;
  /** Rows from older gateways, which carry none. */
  unhashed: number;
  /** Torn, foreign or enormous lines. The row after one still has to hash it. */
  skipped: number;
  break_count: number;
  /** The first breaks: a line, and the earlier one that its hash does not match (null at the start of the file). */
  breaks: { line: number; previous: number | null }[];
  /** Why a compressed file could not be unpacked to its end. */
  damage?: string;
};

/** The last file that has been checked: its log's place in `LOGS`, its id, and the hash of its last line. */
export type Checked = { log: number; file: number; hash: string };

/**
 * Checks that each row's `_prev_hash` is the hash of the non-blank line before it, a file at a time: the last log's
 * oldest file first. `progress` is the share of the logs' bytes that lies behind it.
 */
export async function* verifyChains(
  dir: string,
  after?: Checked,
): AsyncGenerator<{ report: ChainReport; checked: Checked; progress: number }> {
  const all = LOGS.flatMap((name, log) => filesOf(dir, name).map((file) => ({ log, file }))).reverse();
  const bytesIn = (files: typeof all): number => files.reduce((sum, { file }) => sum + file.size, 0);
  // If that file has been removed meanwhile, its log starts over.
  const first = after ? all.findIndex(({ log, file }) => log === after.log && file.id === after.file) + 1 : 0;
  let checked = after;
  for (const [index, { log, file }] of all.entries()) {
    if (index < first || log > (after?.log ?? Infinity)) continue;
    const earlierHash = checked?.log === log ? checked.hash : CHAIN_START;
    const { report, lastHash } = await verifyChain(dir, LOGS[log]!, file, earlierHash);
    checked = { log, file: file.id, hash: lastHash };
    yield { report, checked, progress: bytesIn(all.slice(0, index + 1)) / bytesIn(all) };
  }
}

/** A file starts a chain of its own, or goes on from the one before it if that was emptied during an append. */
async function verifyChain(
  dir: string,
  log: Log,
  file: LogFile,
  earlierHash: string,
): Promise<{ report: ChainReport; lastHash: string }> {
  const report: ChainReport = { file: file.name, checked: 0, unhashed: 0, skipped: 0, break_count: 0, breaks: [] };
  let previous: { line: number | null; hash: string } = { line: null, hash: CHAIN_START };
  const visit = (line: number, hash: string, text?: string): void => {
    const row = text === undefined ? undefined : objectIn(text);
    if (!row) report.skipped++;
    else if (row._prev_hash === undefined) report.unhashed++;
    else {
      report.checked++;
      const follows = row._prev_hash === previous.hash || (previous.line === null && row._prev_hash === earlierHash);
      if (!follows && report.break_count++ < BREAKS_LISTED) report.breaks.push({ line, previous: previous.line });
    }
    previous = { line, hash };
  };
  const opened = await openLogFile(dir, log, file);
  if (opened) await eachLine(opened.handle, visit).finally(opened.close);
  if (opened?.damage) report.damage = opened.damage;
  return { report, lastHash: previous.hash };
}

function objectIn(text: string): { _prev_hash?: unknown } | undefined {
  try {
    return text.startsWith("{") ? (JSON.parse(text) as object) : undefined;
  } catch {
    return undefined;
  }
}

/** Visits each non-blank line. An enormous line is hashed as it passes, and has no text. */
async function eachLine(handle: FileHandle, visit: (line: number, hash: string, text?: string) => void): Promise<void> {
  let [line, hash, enormous, visible] = [0, createHash("sha256"), false, false];
  const absorb = (bytes: Buffer): void => {
    hash.update(bytes);
    visible ||= bytes.some((byte) => byte > SPACE);
  };
  const finish = (bytes: Buffer): void => {
    line++;
    absorb(bytes.at(-1) === RETURN ? bytes.subarray(0, -1) : bytes);
    if (visible) visit(line, hash.digest("hex"), enormous ? undefined : bytes.toString().trimStart());
    [hash, enormous, visible] = [createHash("sha256"), false, false];
  };
  let rest: Buffer = Buffer.alloc(0);
  const buffer = Buffer.allocUnsafe(64 * 1024);
  for (let offset = 0, read; (read = (await handle.read(buffer, 0, buffer.length, offset)).bytesRead); offset += read) {
    rest = Buffer.concat([rest, buffer.subarray(0, read)]);
    for (let end; (end = rest.indexOf(NEWLINE)) >= 0; rest = rest.subarray(end + 1)) finish(rest.subarray(0, end));
    if (rest.length <= LONGEST_LINE) continue;
    // The last byte may be half of a line end.
    absorb(rest.subarray(0, -1));
    [rest, enormous] = [rest.subarray(-1), true];
  }
  finish(rest);
}
