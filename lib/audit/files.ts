import { closeSync, openSync, readdirSync, readSync, statSync, type Stats } from "node:fs";
import { join } from "node:path";
import { constants, gunzipSync } from "node:zlib";
import { firstLineOf, HEAD_BYTES, idOfLog, timeOfLine, type Log } from "./lines";

export type LogFile = {
  name: string;
  /** From its first line, which renaming, copying and compressing all keep. An inode would not do. */
  id: number;
  /** Of its rows, before any compression. */
  size: number;
  compressed: boolean;
  /** When its first row was written, or failing that when it last changed. */
  began: number;
  changed: number;
  /** Its first row hashes a line of the file before it, as after logrotate's `copytruncate`. */
  continues?: boolean;
  /** Even its start cannot be read, so its `id` is made from its name. */
  unreadable?: true;
};

/** A place in a log, whatever its file is called by now. */
export type Position = { file: number; offset: number };
export const NOWHERE: Position = { file: 0, offset: 0 };

/** Only gzip can be read. The others are listed so that they are reported, and not passed over. */
const COMPRESSED = /\.(gz|xz|zst|bz2|lz4)$/;
/** What Orgate, DuDuClaw and logrotate add to a name: `.old`, a number, a date, or several of them. */
const ROTATED = String.raw`(?:\.old|[._-]\d[\dTZ:]*)*`;
const COMPRESSED_HEAD_BYTES = 2 * HEAD_BYTES;

const described = new Map<string, { stamp: string; file: LogFile }>();
const MOST_DESCRIPTIONS = 10_000;

/** A log's files that hold anything, newest first. */
export function filesOf(dir: string, log: Log): LogFile[] {
  const ownName = new RegExp(`^${log.replace(".jsonl", "")}${ROTATED}\\.jsonl${ROTATED}$`);
  const names = readdirSync(dir).filter((name) => ownName.test(name.replace(COMPRESSED, "")));
  // While logrotate copies or compresses a file, it is there twice.
  const fullestFirst = names
    .flatMap((name) => describe(dir, name) ?? [])
    .sort((a, b) => Number(a.compressed) - Number(b.compressed) || b.size - a.size);
  const byId = new Map(fullestFirst.reverse().map((file) => [file.id, file]));
  // Names cannot give the order: one log may have been rotated by several programs.
  return [...byId.values()].sort(
    (a, b) => Number(b.name === log) - Number(a.name === log) || b.began - a.began || b.changed - a.changed,
  );
}

function describe(dir: string, name: string): LogFile | undefined {
  const path = join(dir, name);
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile() || stats.size === 0) return undefined;
  const stamp = `${stats.ino} ${stats.size} ${stats.ctimeMs}`;
  if (described.get(path)?.stamp === stamp) return described.get(path)!.file;

  const [compressed, changed] = [COMPRESSED.test(name), stats.mtimeMs];
  try {
    const { head, size } = readHead(path, stats, compressed);
    if (head.length === 0) return undefined;
    const first = firstLineOf(head).toString("latin1");
    const [began, continues] = [timeOfLine(first) || changed, /"_prev_hash"\s*:\s*"0*[^0"]/.test(first)];
    const file = { name, id: idOfLog(head), size, compressed, began, changed, continues };
    if (described.size > MOST_DESCRIPTIONS) described.clear();
    described.set(path, { stamp, file });
    return file;
  } catch {
    // Whoever opens it is told why it cannot be read, and until then the other files can be.
    const id = idOfLog(Buffer.from(name));
    return { name, id, size: stats.size, compressed, began: changed, changed, unreadable: true };
  }
}

function readHead(path: string, { size }: Stats, compressed: boolean): { head: Buffer; size: number } {
  const fd = openSync(path, "r");
  const read = (length: number, start: number): Buffer => {
    const bytes = Buffer.allocUnsafe(length);
    return bytes.subarray(0, readSync(fd, bytes, 0, length, start));
  };
  try {
    if (!compressed) return { head: read(HEAD_BYTES, 0), size };
    const head = gunzipSync(read(COMPRESSED_HEAD_BYTES, 0), { finishFlush: constants.Z_SYNC_FLUSH });
    // A gzip file ends with the size of what it holds. One that was cut may end with zeros.
    return { head, size: Math.max(head.length, read(4, size - 4).readUInt32LE()) };
  } finally {
    closeSync(fd);
  }
}

export function endOf([newest]: readonly LogFile[]): Position {
  return newest ? { file: newest.id, offset: newest.size } : NOWHERE;
}

/** False once its file has been deleted or cut short. */
export function stillHolds(files: readonly LogFile[], { file, offset }: Position): boolean {
  return files.some(({ id, size }) => id === file && size >= offset);
}

/** How many bytes of a log come before a position. */
export function bytesBefore(files: readonly LogFile[], { file, offset }: Position): number {
  const index = files.findIndex(({ id }) => id === file);
  return index < 0 ? 0 : files.slice(index + 1).reduce((sum, { size }) => sum + size, offset);
}
