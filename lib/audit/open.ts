import { randomUUID } from "node:crypto";
import { writeFileSync } from "node:fs";
import { open, unlink, type FileHandle } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Writable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { createGunzip } from "node:zlib";
import { fileRefusals } from "@/lib/files/refusals";
import { errorCode, systemCause } from "@/lib/files/system-error";
import { filesOf, type LogFile } from "./files";
import { LONGEST_LINE, type Log } from "./lines";

/** A file's rows, uncompressed. Read them by position, since the handle may be shared. */
type Rows = { handle: FileHandle; size: number; /** Why they stop short, if they do. */ damage?: string };
export type OpenLogFile = Rows & { close: () => Promise<void> };

/** Opens a listed file, under its new name if it has been rotated since. Undefined if it is gone. */
export async function openLogFile(dir: string, log: Log, file: LogFile): Promise<OpenLogFile | undefined> {
  const handle = await open(join(dir, file.name)).catch((error: unknown) => {
    if (errorCode(error) !== "ENOENT") throw unreadable(file, error);
  });
  const now = filesOf(dir, log).find(({ id }) => id === file.id);
  if (!handle || now?.name !== file.name) {
    await handle?.close();
    return now && openLogFile(dir, log, now);
  }
  if (file.compressed) return share(dir, file, handle).finally(() => handle.close());
  return { handle, size: file.size, close: () => handle.close() };
}

function unreadable({ name }: LogFile, error: unknown): Error {
  return fileRefusals.file_unreadable({ file: name, cause: systemCause(error) });
}

// Logs are read backwards, so a compressed file is unpacked whole. The next page of a list finds it still there.
const unpacked = new Map<string, { rows: Promise<Rows>; users: number; timer?: NodeJS.Timeout }>();
const MOST_UNPACKED = 2;
const RETAINED_MS = 60_000;

async function share(dir: string, file: LogFile, compressed: FileHandle): Promise<OpenLogFile> {
  const key = JSON.stringify([dir, file]);
  const entry = unpacked.get(key) ?? { rows: unpack(file, compressed), users: 0 };
  unpacked.set(key, entry);
  entry.users++;
  clearTimeout(entry.timer);
  const rows = await entry.rows.catch((error: unknown) => {
    unpacked.delete(key);
    throw error;
  });
  const close = async (): Promise<void> => {
    if (--entry.users === 0) entry.timer = setTimeout(() => void discard(key), RETAINED_MS).unref();
    const idle = [...unpacked].filter(([, { users }]) => users === 0);
    await Promise.all(idle.slice(0, -MOST_UNPACKED).map(([old]) => discard(old)));
  };
  return { ...rows, close };
}

async function discard(key: string): Promise<void> {
  const { rows, timer } = unpacked.get(key)!;
  unpacked.delete(key);
  clearTimeout(timer);
  await (await rows).handle.close();
}

/** Into a file with no name, which nobody else can open and which goes with this process. */
async function unpack(file: LogFile, compressed: FileHandle): Promise<Rows> {
  const path = join(tmpdir(), `orgate-${randomUUID()}`);
  let [handle, size]: [FileHandle | undefined, number] = [undefined, 0];
  try {
    handle = await open(path, "wx+", 0o600);
    await unlink(path);
    const { fd } = handle;
    // Written at once: when a damaged file fails, whatever is still waiting in the stream is dropped.
    const copy = new Writable({
      highWaterMark: 2 * LONGEST_LINE,
      write(chunk: Buffer, _, done) {
        size += chunk.length;
        try {
          writeFileSync(fd, chunk);
        } catch (error) {
          return done(error as Error);
        }
        done();
      },
    });
    await pipeline(compressed.createReadStream(), createGunzip({ chunkSize: LONGEST_LINE }), copy);
    return { handle, size };
  } catch (error) {
    if (handle && errorCode(error)?.startsWith("Z_")) return { handle, size, damage: (error as Error).message };
    await handle?.close();
    throw unreadable(file, error);
  }
}
