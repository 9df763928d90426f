import type { FileHandle } from "node:fs/promises";
import { NOWHERE, stillHolds, type LogFile, type Position } from "./files";
import type { RowFilter } from "./filter";
import { LONGEST_LINE, timeOfLine, type Log } from "./lines";
import { openLogFile } from "./open";
import { readRow, type AuditRow } from "./row";

const NEWLINE = 0x0a;

/** One move back through a log. Reading goes on from `position`, and finds nothing newer than `time`. */
export type Stride = { position: Position; time: number; row?: AuditRow; skipped?: true };

/** The part of a log to read: back from `from`, as far as the lines that had already ended at `floor`. */
export type Stretch = { log: Log; files: readonly LogFile[]; from: Position; floor?: Position };

/** Whole lines, which begin at `start`; no `bytes` for one enormous line. */
type Chunk = { start: number; bytes?: Buffer };

/**
 * Reads a log backwards across its rotated files, a block at a time, so that the newest rows cost the same in a log
 * of any size and the server answers other requests between blocks. Use up each block before asking for the next.
 */
export async function* scanBackwards(
  dir: string,
  { log, files, from, floor = NOWHERE }: Stretch,
  filter: RowFilter,
): AsyncGenerator<Iterable<Stride>> {
  const first = files.findIndex(({ id }) => id === from.file);
  for (const file of first < 0 ? [] : files.slice(first)) {
    const { id, size } = file;
    const low = stillHolds([file], floor) ? floor.offset : 0;
    const high = id === from.file && from.offset !== size ? from.offset : undefined;
    const opened = (high ?? size) > low ? await openLogFile(dir, log, file) : undefined;
    try {
      if (opened) {
        for await (const block of blocksOf(opened.handle, low, Math.min(high ?? Infinity, opened.size)))
          yield stridesOf(block, id, low, filter);
        if (opened.damage) yield stridesOf({ start: low }, id, low, filter);
      }
    } finally {
      await opened?.close();
    }
    if (id === floor.file) return;
  }
}

async function* blocksOf(handle: FileHandle, low: number, high: number): AsyncGenerator<Chunk> {
  const buffer = Buffer.allocUnsafe(LONGEST_LINE);
  let inEnormousLine = false;
  for (let end = high; end > low || inEnormousLine;) {
    const start = Math.max(0, end - LONGEST_LINE);
    const { bytesRead } = await handle.read(buffer, 0, end - start, start);
    const bytes = buffer.subarray(0, bytesRead);
    const lineEnd = inEnormousLine ? bytes.lastIndexOf(NEWLINE) : bytes.subarray(0, -1).indexOf(NEWLINE);
    if (lineEnd < 0 && start > 0) {
      [inEnormousLine, end] = [true, start];
      continue;
    }
    const cut = start === 0 && !inEnormousLine ? 0 : lineEnd + 1;
    end = start + cut;
    yield { start: end, bytes: inEnormousLine ? undefined : bytes.subarray(cut) };
    inEnormousLine = false;
  }
}

function* stridesOf({ start, bytes }: Chunk, file: number, low: number, filter: RowFilter): Generator<Stride> {
  const skipped = (offset: number): Stride => ({ position: { file, offset }, time: Infinity, skipped: true });
  if (!bytes) return yield skipped(start);
  // One character per byte: quick to make and to search, and its indexes are offsets.
  const text = bytes.toString("latin1");
  let [line, end] = ["", text.length];
  for (let begin = 0; end > 0 && start + end > low; end = begin - 1) {
    begin = text.lastIndexOf("\n", end - 1) + 1;
    line = text.slice(begin, end).trimEnd();
    if (line === "") continue;
    if (line.endsWith("}") && !filter.mayMatch(line)) continue;
    const row = readRow(bytes.toString("utf8", begin, end).trimStart());
    if (!row) yield skipped(start + begin);
    else if (filter.matches(row)) yield { position: { file, offset: start + begin }, time: row.time, row };
  }
  yield { position: { file, offset: Math.max(start, low) }, time: timeOfLine(line) || Infinity };
}
