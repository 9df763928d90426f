import { sql } from "kysely";
import type { Settings } from "@/lib/home/settings-file";
import type { Db } from "@/lib/store/store";
import type { PlacedRun, RunRow, WorkRow } from "@/lib/store/work";

/** The runs of all dispatchers. There are never more than a few hundred. */
export function currentRuns(db: Db): Promise<PlacedRun[]> {
  return db.selectFrom("runs").selectAll().execute();
}

export function isFull(runs: readonly PlacedRun[], settings: Settings): boolean {
  return new Set(runs.map(({ place }) => place)).size >= settings.max_concurrent_runs;
}

/** The item that a run is waiting for, if any. */
export function awaitedBy({ awaits, waits_until }: PlacedRun): string | undefined {
  return awaits !== null && new Date().toISOString() < waits_until! ? awaits : undefined;
}

/** Where every run in a place is waiting, what they wait for may run in it. Gives those places by the items' ids. */
export function lentPlaces(runs: readonly PlacedRun[]): Map<string, string> {
  const busy = new Set(runs.filter((run) => !awaitedBy(run)).map(({ place }) => place));
  return new Map(runs.filter(({ place }) => !busy.has(place)).map(({ awaits, place }) => [awaits!, place]));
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
