import { readdirSync, statSync } from "node:fs";
import { open, type FileHandle } from "node:fs/promises";
import { join } from "node:path";
import { FILES } from "./paths";
import { fileRefusals } from "./refusals";
import { errorCode, systemCause } from "./system-error";

export const LOGS = [FILES.securityAudit, FILES.toolCalls] as const;
export type Log = (typeof LOGS)[number];

/** A longer line is counted and skipped. It is also how much is read at once, between two turns of the event loop. */
export const LONGEST_LINE = 256 * 1024;

export type LogFile = { name: string; inode: number; size: number };

/** A place in a log. It names its file by inode, which rotation keeps. */
export type Position = { inode: number; offset: number };
export const NOWHERE: Position = { inode: 0, offset: 0 };

/** A log's files, newest first: the current one, `.old`, then the dated ones. */
export function filesOf(dir: string, log: Log): LogFile[] {
  const dated = readdirSync(dir).filter(
    (name) => name.startsWith(log) && /^\.\d\w+\.old$/.test(name.slice(log.length)),
  );
  return [log, `${log}.old`, ...dated.sort().reverse()].flatMap((name) => {
    const stats = statSync(join(dir, name), { throwIfNoEntry: false });
    return stats?.isFile() ? [{ name, inode: stats.ino, size: stats.size }] : [];
  });
}

export function endOf([newest]: readonly LogFile[]): Position {
  return newest ? { inode: newest.inode, offset: newest.size } : NOWHERE;
}

/** False once its file has been deleted or cut short. */
export function stillHolds(files: readonly LogFile[], { inode, offset }: Position): boolean {
  return files.some((file) => file.inode === inode && file.size >= offset);
}

/** How many bytes of a log come before a position. */
export function bytesBefore(files: readonly LogFile[], { inode, offset }: Position): number {
  const index = files.findIndex((file) => file.inode === inode);
  return index < 0 ? 0 : files.slice(index + 1).reduce((sum, { size }) => sum + size, offset);
}

/** Opens a listed file, under its new name if it has been rotated since. Undefined if it is gone. */
export async function openLogFile(dir: string, log: Log, { name, inode }: LogFile): Promise<FileHandle | undefined> {
  const handle = await open(join(dir, name)).catch((error: unknown) => {
    if (errorCode(error) !== "ENOENT") throw fileRefusals.file_unreadable({ file: name, cause: systemCause(error) });
  });
  if (handle && (await handle.stat()).ino === inode) return handle;
  await handle?.close();
  const moved = filesOf(dir, log).find((file) => file.inode === inode && file.name !== name);
  return moved && openLogFile(dir, log, moved);
}
