import { setTimeout as sleep } from "node:timers/promises";
import type { Context } from "@/lib/core/operation";
import { settingsOf, type Settings } from "@/lib/home/settings-file";
import { isBusy, type Db, type Store } from "@/lib/store/store";
import type { PlacedRun, WorkRow } from "@/lib/store/work";
import { awaitedBy, currentRuns, isOccupied } from "./room";

const LOOK_EVERY_MS = 100;

const IS_OPEN = `select 1 from work where id = ?1 and state in ('pending', 'queued', 'running')
  union all select 1 from plans where id = ?1 and state = 'running'
  union all select 1 from tasks where id = ?1 and status in ('todo', 'in_progress')`;

/** The item itself, or the one that a plan, a pending step or a task is at. */
const ITEM_IN_HAND = `select id, target, state from work where id = ?1 and +state in ('queued', 'running')
  union all select id, target, state from work
  where source_id = coalesce((select source_id from work where id = ?1 and state = 'pending'), ?1)
    and +source in ('plan', 'task') and +state in ('queued', 'running')`;

type Awaited = Pick<WorkRow, "id" | "target" | "state">;

/** `circular`: it cannot end before the waiter's own run does. */
export type WaitResult = "ended" | "still open" | "circular";

/**
 * Waits a while for an item, a plan or a task that the caller may read. Meanwhile the caller's run lends its place to
 * that work, so the limit on runs never holds it up. An agent's own limit stays, since its runs share a folder.
 */
export async function waitForEnd({ instance, actor }: Context, id: string, seconds: number): Promise<WaitResult> {
  const { db, store } = instance;
  const deadline = new Date(Date.now() + seconds * 1000).toISOString();
  // A remote agent calls with its own token, which names no run.
  const isOwn = (run: PlacedRun): boolean =>
    actor.role === "agent" && run.agent === actor.agent && run.work_id === (actor.work ?? run.work_id);
  const noted = new Map<string, string>();
  try {
    while (store.statement(IS_OPEN).get([id])) {
      const [item, runs, settings] = [itemInHand(store, id), await currentRuns(db), settingsOf(instance.dir).value];
      if (item && settings && !canEndWithout(isOwn, item, { store, runs, settings })) return "circular";
      if (new Date().toISOString() >= deadline) return "still open";
      for (const run of runs.filter(isOwn)) {
        // Of several waits by one run, each is noted once the one before is over.
        const awaited = awaitedBy(run);
        if (!item || awaited === item.id || (awaited && awaited !== noted.get(run.id))) continue;
        noted.set(run.id, item.id);
        await noteWait(db, run, item.id, deadline);
      }
      await sleep(LOOK_EVERY_MS);
    }
    return "ended";
  } finally {
    for (const [run, awaits] of noted) await noteWait(db, { id: run, awaits }, null, null);
  }
}

function itemInHand(store: Store, id: string): Awaited | undefined {
  return (store.statement(ITEM_IN_HAND).all([id]) as Awaited[])[0];
}

/** A busy database must not fail a call whose work is queued already. The next look tries again, and a wait lapses by itself. */
async function noteWait(
  db: Db,
  run: Pick<PlacedRun, "id" | "awaits">,
  awaits: string | null,
  waits_until: string | null,
): Promise<void> {
  try {
    await db
      .updateTable("runs")
      .set({ awaits, waits_until })
      .where("id", "=", run.id)
      .where("awaits", "is", run.awaits)
      .execute();
  } catch (error) {
    if (!isBusy(error)) throw error;
  }
}

/** Follows who waits for whom, and looks for a run that is free to end. */
function canEndWithout(
  isWaiter: (run: PlacedRun) => boolean,
  first: Awaited,
  { store, runs, settings }: { store: Store; runs: PlacedRun[]; settings: Settings },
): boolean {
  const followed = new Set(runs.filter(isWaiter));
  const runCanEnd = (run: PlacedRun): boolean => {
    if (followed.has(run)) return false;
    followed.add(run);
    const awaited = awaitedBy(run);
    const item = awaited && itemInHand(store, awaited);
    return !item || canEnd(item);
  };
  const canEnd = ({ id, target, state }: Awaited): boolean => {
    if (state === "queued")
      return !isOccupied(runs, settings, target) || runs.some((run) => run.agent === target && runCanEnd(run));
    return runs.every((run) => run.work_id !== id || runCanEnd(run));
  };
  return canEnd(first);
}
