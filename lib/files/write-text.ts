import { randomBytes } from "node:crypto";
import * as fs from "node:fs";
import { basename, dirname, join } from "node:path";
import { FILES } from "./paths";
import { fileRefusals } from "./refusals";
import { errorCode, systemCause } from "./system-error";

type WriteOptions = {
  /** For a new file. An existing one keeps its own. */
  mode?: number;
  /** Asked at the last moment before the rename; false leaves the file alone. */
  onlyIf?: () => boolean;
};

/** A run touches its private folder every second. */
const RUN_IS_LIVE_MS = 600_000;

/** Replaces a file under `dir` in one step, keeping its mode, its owner and a symlink to it. Says whether it did. */
export function writeText(
  dir: string,
  file: string,
  text: string | Uint8Array,
  { mode = 0o644, onlyIf }: WriteOptions = {},
): boolean {
  let temporary: string | undefined;
  try {
    const path = join(dir, file);
    const existing = fs.statSync(path, { throwIfNoEntry: false });
    const target = existing ? fs.realpathSync(path) : path;
    if (existing && isFrozenForRun(dir, file)) {
      if (onlyIf && !onlyIf()) return false;
      withDescriptor(fs.openSync(path, fs.constants.O_RDWR | fs.constants.O_NOFOLLOW), (fd) => overwrite(fd, text));
      return true;
    }
    if (!existing) fs.mkdirSync(dirname(target), { recursive: true });
    temporary = join(dirname(target), `.${basename(target)}.${randomBytes(6).toString("hex")}.tmp`);
    withDescriptor(fs.openSync(temporary, "wx", existing ? 0o600 : mode), (fd) => {
      if (existing) copyAccess(fd, existing);
      fs.writeFileSync(fd, text);
      fs.fsyncSync(fd);
    });
    if (onlyIf && !onlyIf()) return false;
    fs.renameSync(temporary, target);
    temporary = undefined;
    withDescriptor(fs.openSync(dirname(target), "r"), fs.fsyncSync);
    return true;
  } catch (error) {
    throw errorCode(error)?.startsWith("E") ? fileRefusals.file_unwritable({ file, cause: systemCause(error) }) : error;
  } finally {
    if (temporary && fs.existsSync(temporary)) fs.unlinkSync(temporary);
  }
}

/** Linux drops a sandbox's protection of a file that is replaced, which would end the agent's run. */
function isFrozenForRun(dir: string, file: string): boolean {
  const agent = /^agents\/([^/]+)\/(?:agent\.toml|\.mcp\.json)$/.exec(file)?.[1];
  const runs = join(dir, FILES.sandbox, "runs");
  if (!agent || !fs.existsSync(runs)) return false;
  const isLive = (run: string): boolean =>
    Date.now() - (fs.statSync(join(runs, run), { throwIfNoEntry: false })?.mtimeMs ?? 0) < RUN_IS_LIVE_MS;
  return fs.readdirSync(runs).some((run) => run.slice(0, run.lastIndexOf("-")) === agent && isLive(run));
}

/** TOML and JSON may end in blank lines, so the file is whole after each step, and a full disk fails the first. */
function overwrite(fd: number, text: string | Uint8Array): void {
  const [bytes, { size }] = [Buffer.from(text), fs.fstatSync(fd)];
  const padded = Buffer.alloc(Math.max(size, bytes.length), "\n");
  for (let end = size; end < padded.length;) end += fs.writeSync(fd, padded, end, padded.length - end, end);
  bytes.copy(padded);
  fs.writeFileSync(fd, padded);
  fs.ftruncateSync(fd, bytes.length);
  fs.fsyncSync(fd);
}

function copyAccess(fd: number, { uid, gid, mode }: fs.Stats): void {
  try {
    fs.fchownSync(fd, uid, gid);
  } catch (error) {
    // Only root may give a file away; anyone else's save makes them the owner, as with any editor.
    if (errorCode(error) !== "EPERM") throw error;
  }
  fs.fchmodSync(fd, mode & 0o7777);
}

function withDescriptor(fd: number, work: (fd: number) => void): void {
  try {
    work(fd);
  } finally {
    fs.closeSync(fd);
  }
}
