import { rmSync } from "node:fs";
import { join } from "node:path";
import { isRefusal } from "@/lib/common/refusal";
import { withLock } from "@/lib/files/lock";
import { FILES } from "@/lib/files/paths";

// Each run has two locks: its dispatcher holds one, and its runner inherits the other. The kernel drops a lock
// when its holder dies, so they tell who is alive with no heartbeat, and with no trust in a reused process id.
type Holder = "dispatcher" | "runner";

const lockOf = (run: string, holder: Holder): string => `${FILES.own}/runs/${run}.${holder}.lock`;

export async function withRunLocks<Result>(
  dir: string,
  run: string,
  work: (runnerLock: number) => Promise<Result>,
): Promise<Result> {
  try {
    return await withLock(dir, lockOf(run, "dispatcher"), () => withLock(dir, lockOf(run, "runner"), work));
  } finally {
    removeRunLocks(dir, run);
  }
}

export async function isAlive(dir: string, run: string, holder: Holder): Promise<boolean> {
  try {
    return await withLock(dir, lockOf(run, holder), () => false, -1);
  } catch (error) {
    if (isRefusal(error) && error.code === "file_busy") return true;
    throw error;
  }
}

export function removeRunLocks(dir: string, run: string): void {
  for (const holder of ["dispatcher", "runner"] as const) rmSync(join(dir, lockOf(run, holder)), { force: true });
}
