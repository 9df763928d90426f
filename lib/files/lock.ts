import { closeSync, constants, mkdirSync, openSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { lazy } from "@/lib/common/collections";
import { fileRefusals } from "./refusals";
import { errorCode, systemCause } from "./system-error";

const { O_RDWR, O_APPEND, O_CREAT, O_NOFOLLOW } = constants;
const EXCLUSIVE_WITHOUT_WAITING = 2 | 4;
const DEFAULT_WAIT_MS = 10_000;

// flock(2) itself, because that is what DuDuClaw takes. Loaded on first use, since most commands never lock.
const loadFlock = lazy(async () => {
  const { default: koffi } = await import("koffi");
  return koffi.load(null).func("int flock(int fd, int operation)") as (fd: number, operation: number) => number;
});

/**
 * Runs `work` with an exclusive lock on a file under `dir`, which is created if need be and opened for appending.
 * It polls rather than blocks: a blocked event loop could be waiting for a lock that this same process holds.
 */
export async function withLock<Result>(
  dir: string,
  file: string,
  work: (fd: number) => Result | Promise<Result>,
  waitMs: number = DEFAULT_WAIT_MS,
): Promise<Result> {
  const flock = await loadFlock();
  const fd = open(dir, file);
  try {
    const deadline = Date.now() + waitMs;
    while (flock(fd, EXCLUSIVE_WITHOUT_WAITING) !== 0) {
      if (Date.now() > deadline) throw fileRefusals.file_busy({ file });
      await sleep(1 + Math.random() * 4);
    }
    return await work(fd);
  } finally {
    closeSync(fd);
  }
}

function open(dir: string, file: string): number {
  const path = join(dir, file);
  // A lock may lie in an agent's folder, and a link there must not make Orgate create a file somewhere else.
  const flags = O_RDWR | O_APPEND | O_CREAT | (file.endsWith(".lock") ? O_NOFOLLOW : 0);
  try {
    return openSync(path, flags, 0o600);
  } catch (error) {
    if (errorCode(error) !== "ENOENT") throw fileRefusals.file_unwritable({ file, cause: systemCause(error) });
  }
  try {
    mkdirSync(dirname(path), { recursive: true });
    return openSync(path, flags, 0o600);
  } catch (error) {
    throw fileRefusals.file_unwritable({ file, cause: systemCause(error) });
  }
}
