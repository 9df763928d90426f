import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { isRefusal } from "@/lib/common/refusal";
import { withLock } from "@/lib/files/lock";
import { FILES } from "@/lib/files/paths";
import { errorCode } from "@/lib/files/system-error";
import type { Outcome } from "./outcome";

// Each run has two locks: its dispatcher holds one, and its runner inherits the other. The kernel drops a lock
// when its holder dies, so they tell who is alive with no heartbeat, and with no trust in a reused process id.
type Holder = "dispatcher" | "runner";

const lockOf = (run: string, holder: Holder): string => `${FILES.own}/runs/${run}.${holder}.lock`;

const outcomeOf = (run: string): string => `${FILES.own}/runs/${run}.json`;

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

export function saveOutcome(dir: string, run: string, outcome: Outcome): void {
  try {
    writeFileSync(join(dir, outcomeOf(run)), JSON.stringify(outcome), { mode: 0o600 });
  } catch (error) {
    // The database may still take it.
    if (!errorCode(error)) throw error;
  }
}

/** Undefined if the dispatcher died before it had written all of one. */
export function savedOutcome(dir: string, run: string): Outcome | undefined {
  try {
    return JSON.parse(readFileSync(join(dir, outcomeOf(run)), "utf8"));
  } catch (error) {
    if (error instanceof SyntaxError || errorCode(error) === "ENOENT") return undefined;
    throw error;
  }
}

export function removeOutcome(dir: string, run: string): void {
  rmSync(join(dir, outcomeOf(run)), { force: true });
}

export function removeRunLocks(dir: string, run: string): void {
  for (const holder of ["dispatcher", "runner"] as const) rmSync(join(dir, lockOf(run, holder)), { force: true });
}
