import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import type { Instance } from "@/lib/core/instance";

/**
 * The granted run that this process is part of, going by the process tree. A runtime or a script may leave a run's
 * variables out of the environment of what it starts, and that must not take the grant off.
 */
export async function enclosingGrantedRun({ db }: Instance): Promise<{ grant: string; work: string } | undefined> {
  const runs = await db
    .selectFrom("work")
    .select(["id", "pid", "delegation_id"])
    .where("state", "=", "running")
    .where("delegation_id", "is not", null)
    .execute();
  if (runs.length === 0) return undefined;
  for (let pid = process.pid; pid > 1;) {
    const { parent, group } = kinOf(pid);
    // A runner leads a process group, which also holds what its children left behind.
    const run = runs.find((candidate) => candidate.pid === pid || candidate.pid === group);
    if (run) return { grant: run.delegation_id!, work: run.id };
    pid = parent;
  }
  return undefined;
}

function kinOf(pid: number): { parent: number; group: number } {
  try {
    const fields = existsSync("/proc/self/stat")
      ? readFileSync(`/proc/${pid}/stat`, "utf8").replace(/^.*\) \S+/s, "")
      : execFileSync("/bin/ps", ["-o", "ppid=", "-o", "pgid=", "-p", String(pid)], { encoding: "utf8" });
    const [parent = 0, group = 0] = fields.trim().split(/\s+/).map(Number);
    return { parent, group };
  } catch {
    // It has ended, or belongs to a user whose processes are hidden.
    return { parent: 0, group: 0 };
  }
}
