import { sql } from "kysely";
import type { Settings } from "@/lib/home/settings-file";
import type { Db } from "@/lib/store/store";
import type { RunRow, WorkRow } from "@/lib/store/work";

/** The runs of all dispatchers. There are never more than a few hundred. */
export function currentRuns(db: Db): Promise<RunRow[]> {
  return db.selectFrom("runs").selectAll().execute();
}

export function isFull(runs: readonly RunRow[], settings: Settings): boolean {
  return runs.length >= settings.max_concurrent_runs;
}

/** Whether an agent has as many runs as it may. */
export function isOccupied(runs: readonly RunRow[], settings: Settings, agent: string): boolean {
  const most = settings.agents.get(agent)?.max_concurrent ?? settings.max_runs_per_agent;
  return runs.filter((run) => run.agent === agent).length >= most;
}

/** A schedule's firing that is queued or running, or whose runner is still being stopped. */
export async function openFiring(db: Db, schedule: string): Promise<WorkRow | undefined> {
  const { rows } = await sql<WorkRow>`select * from work indexed by work_open_firings
      where source = 'schedule' and state in ('queued', 'running') and source_id = ${schedule}
    union all select work.* from runs cross join work on work.id = runs.work_id where +source_id = ${schedule}
    limit 1`.execute(db);
  return rows[0];
}
