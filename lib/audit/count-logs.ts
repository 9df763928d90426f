import type { FileHandle } from "node:fs/promises";
import type { Db } from "@/lib/store/store";
import { dayOf, NewCounts } from "@/lib/store/traffic";
import { MOST_COUNTS } from "./count-allowed";
import type { LogFile } from "./files";
import { LONGEST_LINE, readTail, type Log } from "./lines";
import { openLogFile, type OpenLogFile } from "./open";
import { readRow, type AuditRow } from "./row";

const NEWLINE = 0x0a;
/** DuDuClaw's tools that may leave their work on the bus. */
const BUS_TOOLS = ["spawn_agent", "send_to_agent"];

/** How far one file has been counted. */
type Progress = {
  offset: number;
  /** Of the line before `offset`, which shows whether the file is still the same up to there. */
  hash?: string;
  /** The times of the file's first row, and of the newest so far. */
  began: number;
  newest: number;
  /** Rows up to this time were counted before the file was cut or changed. */
  countedUntil: number;
  /** The size that the file was listed with, once it has been read to its end. */
  doneAt?: number;
};

/** Adds to the counts what these files have gained. Any number of processes may do so at once. */
export async function countLog(dir: string, db: Db, log: Log, files: readonly LogFile[]): Promise<void> {
  const rows = await db.selectFrom("traffic_sources").selectAll().where("name", "like", `${log} %`).execute();
  const saved = new Map(rows.map(({ name, progress }) => [name, JSON.parse(progress) as Progress]));
  const gone = [...saved].filter(([name]) => !files.some(({ id }) => name === `${log} ${id}`));
  for (const file of files.toReversed()) {
    const { id, size, began } = file;
    const name = `${log} ${id}`;
    if (saved.get(name)?.doneAt === size) continue;
    // A file whose first rows were trimmed off has a new id, and the rest of its rows have been counted.
    const earlier = gone.find(([, before]) => before.began < began && began <= before.newest)?.[1];
    const unread = { offset: 0, began, newest: 0, countedUntil: earlier?.newest ?? 0 };
    const opened = await openLogFile(dir, log, file);
    if (!opened) continue;
    try {
      while (await countSome(db, { ...opened, name, listedSize: size }, unread));
    } finally {
      await opened.close();
    }
  }
}

type Source = OpenLogFile & { name: string; listedSize: number };

/** One transaction's worth. True if there may be more. */
async function countSome(db: Db, { name, handle, size, listedSize }: Source, unread: Progress): Promise<boolean> {
  const savedIn = async (db: Db): Promise<string | undefined> =>
    (await db.selectFrom("traffic_sources").select("progress").where("name", "=", name).executeTakeFirst())?.progress;
  const saved = await savedIn(db);
  let { offset, hash, newest, countedUntil } = saved ? (JSON.parse(saved) as Progress) : unread;
  const isSame = offset <= (await handle.stat()).size && (offset === 0 || readTail(handle.fd, offset).hash === hash);
  if (!isSame) [offset, countedUntil] = [0, newest];

  const counts = new NewCounts();
  for await (const { rows, end } of rowsFrom(handle, offset, size)) {
    for (const row of rows) {
      if (row.time > countedUntil) count(counts, row);
      newest = Math.max(newest, row.time);
    }
    offset = end;
    if (counts.size >= MOST_COUNTS) break;
  }
  const hasMore = counts.size >= MOST_COUNTS;
  hash = readTail(handle.fd, offset).hash;
  const reached: Progress = { ...unread, offset, hash, newest, countedUntil, doneAt: hasMore ? undefined : listedSize };

  return db.transaction().execute(async (db) => {
    // Another process was first.
    if ((await savedIn(db)) !== saved) return true;
    await db
      .replaceInto("traffic_sources")
      .values({ name, progress: JSON.stringify(reached) })
      .execute();
    await counts.saveTo(db);
    return hasMore;
  });
}

/** A block at a time. A last line that is not yet a whole row is left for the next reading. */
async function* rowsFrom(
  handle: FileHandle,
  from: number,
  size: number,
): AsyncGenerator<{ rows: AuditRow[]; end: number }> {
  const buffer = Buffer.allocUnsafe(LONGEST_LINE);
  const rowsIn = (bytes: Buffer): AuditRow[] =>
    bytes
      .toString()
      .split("\n")
      .flatMap((line) => (line && readRow(line.trimStart())) || []);
  for (let start = from, inEnormousLine = false; start < size;) {
    const { bytesRead } = await handle.read(buffer, 0, Math.min(LONGEST_LINE, size - start), start);
    const bytes = buffer.subarray(0, bytesRead);
    const whole = bytes.lastIndexOf(NEWLINE) + 1;
    if (whole > 0) {
      const rows = rowsIn(bytes.subarray(inEnormousLine ? bytes.indexOf(NEWLINE) : 0, whole));
      [start, inEnormousLine] = [start + whole, false];
      yield { rows, end: start };
    } else if (bytesRead === LONGEST_LINE) {
      [start, inEnormousLine] = [start + bytesRead, true];
    } else {
      const rows = inEnormousLine ? [] : rowsIn(bytes);
      if (rows.length > 0) yield { rows, end: start + bytesRead };
      return;
    }
  }
}

function count(counts: NewCounts, { time, kind, event, who, targets, incomplete, reason, details }: AuditRow): void {
  if (kind !== "denial" && kind !== "delegation") return;
  // Orgate counts each firing instead. Of DuDuClaw's own schedules, whose rows have no `path_kind`, it sees only this.
  if (kind === "delegation" && details.path_kind === "schedule_task") return;
  const allowed = BUS_TOOLS.includes(event) && !details.path_kind ? "put_on_bus" : "direct";
  for (const target of incomplete || targets.length === 0 ? [...targets, ""] : targets) {
    const counted = counts.add(dayOf(time), { sender: who, target }, kind === "denial" ? "denied" : allowed);
    const denial = kind === "denial" ? `${new Date(time).toISOString()} ${reason}` : "";
    if (denial > counted.last_denial) counted.last_denial = denial;
  }
}
