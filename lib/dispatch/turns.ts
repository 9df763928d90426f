import { setImmediate as letOthersRun } from "node:timers/promises";
import { sql } from "kysely";
import type { Instance } from "@/lib/core/instance";
import type { Settings } from "@/lib/home/settings-file";
import { oldestFree, type Among } from "@/lib/queue/oldest-free";
import { currentRuns, isFull, isOccupied, lentPlaces } from "@/lib/queue/room";
import type { Db } from "@/lib/store/store";
import type { TurnRow, WorkRow } from "@/lib/store/work";
import type { Readiness } from "./readiness";

/** What starts next: the oldest free item of the first agent in turn that has room. Else, whether an ending would help. */
export async function chooseNext(
  instance: Instance,
  settings: Settings,
  readiness: Readiness,
  among?: Among,
): Promise<WorkRow | "no room" | "nothing"> {
  const { db } = instance;
  const runs = await currentRuns(db);
  // With every place taken, only what the runs are waiting for can start.
  const awaited = isFull(runs, settings) ? [...lentPlaces(runs).keys()] : [];
  const isLending = awaited.length > 0;
  const hasNoPlace = isFull(runs, settings) && !isLending;
  if (isLending) among = sql`${among ?? sql`true`} and id in (${sql.join(awaited)})`;
  let lacksRoom = isLending;
  for await (const turn of isLending ? await turnsFor(db, awaited) : inTurn(db, 0, runs.length + 1)) {
    if (!readiness.isWorthTrying(settings, turn.agent)) {
      await setHeld(db, turn, 1);
      continue;
    }
    const waits = hasNoPlace || isOccupied(runs, settings, turn.agent);
    // Only a round that is seen through needs to know whether there is anything to wait for.
    const item = waits && !among ? undefined : await oldestFree(instance, turn.agent, among);
    if (item && !waits) {
      if (await readiness.admits(settings, turn, item)) return item;
      await setHeld(db, turn, 1);
      continue;
    }
    lacksRoom ||= waits && (!among || item !== undefined);
    if (lacksRoom && hasNoPlace) break;
    if (!waits && !(among && (await oldestFree(instance, turn.agent)))) await setHeld(db, turn, 1);
  }
  return lacksRoom ? "no room" : "nothing";
}

/** Gives each agent whose work is no longer held its old turn back. */
export async function releaseHeld(instance: Instance, settings: Settings, readiness: Readiness): Promise<void> {
  for await (const turn of inTurn(instance.db, 1, 50)) {
    const item = readiness.isWorthTrying(settings, turn.agent) && (await oldestFree(instance, turn.agent));
    if (item && (turn.obstacle === null || (await readiness.admits(settings, turn, item))))
      await setHeld(instance.db, turn, 0);
  }
}

/** When a run starts, and again when it ends, so that those who came meanwhile go first. */
export async function sendToBack(db: Db, agent: string): Promise<void> {
  const { numDeletedRows } = await db.deleteFrom("turns").where("agent", "=", agent).executeTakeFirst();
  if (numDeletedRows > 0) await db.insertInto("turns").values({ agent }).execute();
}

function turnsFor(db: Db, items: string[]): Promise<TurnRow[]> {
  const targets = db.selectFrom("work").select("target").where("id", "in", items);
  return db
    .selectFrom("turns")
    .selectAll()
    .where("agent", "in", targets)
    .where("held", "=", 0)
    .orderBy("turn")
    .execute();
}

async function* inTurn(db: Db, held: number, pageSize: number): AsyncGenerator<TurnRow> {
  const turns = db.selectFrom("turns").selectAll().where("held", "=", held).orderBy("turn").limit(pageSize);
  for (let after = 0; ; await letOthersRun()) {
    const page = await turns.where("turn", ">", after).execute();
    yield* page;
    if (page.length < pageSize) return;
    after = page.at(-1)!.turn;
  }
}

/** Unless work has arrived since the look. */
async function setHeld(db: Db, { turn, arrivals }: TurnRow, held: number): Promise<void> {
  await db
    .updateTable("turns")
    .set({ held })
    .where((where) => where.and({ turn, arrivals }))
    .execute();
}
