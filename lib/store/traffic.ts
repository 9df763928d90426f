import { sql } from "kysely";
import type { Db } from "./store";

export const DAY_MS = 86_400_000;

export type Route = { sender: string; target: string };
export type Counts = { allowed: number; denied: number };

/** What one sender asked of one target on one day. The target is "" for delegations whose rows do not name it. */
export type DayCount = Route & {
  /** Days since the epoch, in UTC. */
  day: number;
  direct: number;
  /** DuDuClaw logs work as it puts it on the bus, and Orgate counts it as it starts. Only the larger figure is allowed. */
  put_on_bus: number;
  taken_from_bus: number;
  denied: number;
  /** Its time, a space and its reason, so that the latest is the greatest. Or "". */
  last_denial: string;
};

declare module "./tables" {
  interface Tables {
    traffic: DayCount & Counts;
    /** Sums of `traffic`, kept by triggers. */
    traffic_by_target: Pick<DayCount, "day" | "target"> & Counts;
    /** The same, over the days from `first_day` on. */
    traffic_by_route: Route & Counts & Pick<DayCount, "last_denial">;
    /** One row. Some traffic from before `complete_from`, in milliseconds, was never counted or has been removed. */
    traffic_window: { first_day: number; complete_from: number };
    /** How far each file has been counted. It is written with the counts, so that nothing is counted twice. */
    traffic_sources: { name: string; progress: string };
  }
}

export const dayOf = (time: number): number => Math.floor(time / DAY_MS);

type Sum = "direct" | "put_on_bus" | "taken_from_bus" | "denied";

/** Counts on their way to the database. */
export class NewCounts {
  readonly #counts = new Map<string, DayCount>();

  get size(): number {
    return this.#counts.size;
  }

  add(day: number, { sender, target }: Route, sum: Sum, times = 1): DayCount {
    const key = `${day} ${sender.length} ${sender}${target}`;
    let count = this.#counts.get(key);
    if (!count) {
      count = { day, sender, target, direct: 0, put_on_bus: 0, taken_from_bus: 0, denied: 0, last_denial: "" };
      this.#counts.set(key, count);
    }
    count[sum] += times;
    return count;
  }

  values(): DayCount[] {
    return [...this.#counts.values()];
  }

  async saveTo(db: Db): Promise<void> {
    if (this.size === 0) return;
    // A denied request may name anything, and SQLite's text holds neither half a character nor a NUL.
    const storable = (text: string): string => text.toWellFormed().replaceAll("\0", "\uFFFD");
    const rows = this.values().map(
      ({ target, sender, last_denial, day, direct, put_on_bus, taken_from_bus, denied }) => {
        const texts = [target, sender, last_denial].map(storable);
        return [...texts, day, direct, put_on_bus, taken_from_bus, denied];
      },
    );
    await sql`insert into traffic (target, sender, last_denial, day, direct, put_on_bus, taken_from_bus, denied)
      select value->>0, value->>1, value->>2, value->>3, value->>4, value->>5, value->>6, value->>7
      from json_each(${JSON.stringify(rows)}) where true
      on conflict do update set direct = direct + excluded.direct, put_on_bus = put_on_bus + excluded.put_on_bus,
        taken_from_bus = taken_from_bus + excluded.taken_from_bus, denied = denied + excluded.denied,
        last_denial = max(last_denial, excluded.last_denial)`.execute(db);
  }
}

export function windowOf(db: Db): Promise<{ first_day: number; complete_from: number }> {
  return db.selectFrom("traffic_window").selectAll().executeTakeFirstOrThrow();
}

/** Makes `traffic_by_route` begin on another day. It can go back too, after a clock that ran ahead. */
export async function moveWindow(db: Db, to: number): Promise<void> {
  if ((await windowOf(db)).first_day === to) return;
  await db.transaction().execute(async (db) => {
    const from = (await windowOf(db)).first_day;
    const sign = to > from ? -1 : 1;
    await sql`insert into traffic_by_route
      select target, sender, ${sign} * allowed, ${sign} * denied, last_denial from traffic
      where day >= ${Math.min(from, to)} and day < ${Math.max(from, to)}
      on conflict do update set allowed = allowed + excluded.allowed, denied = denied + excluded.denied,
        last_denial = max(last_denial, excluded.last_denial)`.execute(db);
    await db.updateTable("traffic_window").set({ first_day: to }).execute();
    await dropIdleRoutes(db);
  });
}

export async function oldestDay(db: Db): Promise<number | undefined> {
  return (await db.selectFrom("traffic").select("day").orderBy("day").limit(1).executeTakeFirst())?.day;
}

/** Removes the days before this one. One at a time, so that no other write waits long. */
export async function removeDaysBefore(db: Db, firstToStay: number): Promise<void> {
  for (let oldest; (oldest = await oldestDay(db)) !== undefined && oldest < firstToStay;) {
    const day = oldest;
    await db.transaction().execute(async (db) => {
      await db.deleteFrom("traffic").where("day", "=", day).execute();
      await db.deleteFrom("traffic_by_target").where("day", "=", day).execute();
      await sql`update traffic_window set complete_from = max(complete_from, ${(day + 1) * DAY_MS})`.execute(db);
      await dropIdleRoutes(db);
    });
    await new Promise((resolve) => setImmediate(resolve));
  }
}

async function dropIdleRoutes(db: Db): Promise<void> {
  await db.deleteFrom("traffic_by_route").where("allowed", "=", 0).where("denied", "=", 0).execute();
}
