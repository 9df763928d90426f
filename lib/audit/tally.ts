import { setTimeout as sleep } from "node:timers/promises";
import { sql, type RawBuilder } from "kysely";
import type { Instance } from "@/lib/core/instance";
import type { Db } from "@/lib/store/store";
import { DAY_MS, dayOf, moveWindow, oldestDay, windowOf, type Counts, type Route } from "@/lib/store/traffic";
import { collectCounts } from "./count-allowed";
import { countLog } from "./count-logs";
import { filesOf } from "./files";
import { LOGS } from "./lines";

export const WINDOW_DAYS = 30;
const LONGEST_WAIT_MS = 500;

/** The routes that somebody sees: those to one of `targets`, from a sender that they may know of. */
export type RouteEnds = { targets: readonly string[]; seesSender: (id: string) => boolean };

export type RouteCount = Route & Counts;
export type RefusedRoute = Route & { denied: number; reason: string; last_at: string };

/**
 * The delegations and denials of today and the 30 days before it, by UTC day and by route. They are kept in the
 * database, so a process that has just started reads only what the logs have gained since any other last looked.
 */
export class Tally {
  firstDay = 0;
  #logsBegan = Infinity;
  #turn: Promise<unknown> = Promise.resolve();

  constructor(private readonly instance: Instance) {}

  get #db(): Db {
    return this.instance.db;
  }

  /**
   * Brings the counts up to date, one caller at a time so that no file is read twice, then looks. While another process
   * keeps the database locked, it looks at what has been counted so far.
   */
  async read<Result>(look: (tally: Tally) => Result | Promise<Result>, now: number = Date.now()): Promise<Result> {
    const caughtUp = this.#turn.then(() => this.#catchUp(now)).then(() => true);
    this.#turn = caughtUp.catch(() => {});
    while (this.instance.store.lockedOutMs < LONGEST_WAIT_MS)
      if (await Promise.race([caughtUp, sleep(LONGEST_WAIT_MS / 5, false)])) break;
    return look(this);
  }

  async #catchUp(now: number): Promise<void> {
    const { dir, db } = this.instance;
    this.firstDay = dayOf(now) - WINDOW_DAYS;
    const logs = LOGS.map((log) => [log, filesOf(dir, log)] as const);
    this.#logsBegan = logs.flatMap(([, files]) => files).reduce((first, { began }) => Math.min(first, began), Infinity);
    await moveWindow(db, this.firstDay);
    for (const [log, files] of logs) {
      const recent = files.filter(({ changed }) => changed >= this.firstDay * DAY_MS);
      await countLog(dir, db, log, recent);
    }
    await collectCounts(dir, db);
  }

  /** Since when nothing is missing from the counts. */
  async completeFrom(): Promise<number> {
    const began = Math.min(this.#logsBegan, ((await oldestDay(this.#db)) ?? Infinity) * DAY_MS + DAY_MS);
    return Math.max(began, (await windowOf(this.#db)).complete_from);
  }

  async routes(ends?: RouteEnds): Promise<RouteCount[]> {
    // As one text, which costs a fraction of what fetching each row does.
    const { rows } = await sql<{ list: string }>`select json_group_array(json_array(sender, target, allowed, denied))
      as list from traffic_by_route where ${ends ? among("target", ends.targets) : sql`true`}`.execute(this.#db);
    const routes = (JSON.parse(rows[0]!.list) as [string, string, number, number][]).map(
      ([sender, target, allowed, denied]) => ({ sender, target, allowed, denied }),
    );
    return ends ? routes.filter(({ sender }) => ends.seesSender(sender)) : routes;
  }

  /** Those of the routes on which anything was allowed. */
  async used(routes: readonly Route[]): Promise<Route[]> {
    const asked = JSON.stringify(routes.map(({ sender, target }) => [sender, target]));
    const { rows } = await sql<Route>`select sender, target from json_each(${asked})
      cross join traffic_by_route on sender = value->>0 and target = value->>1 where allowed > 0`.execute(this.#db);
    return rows;
  }

  async hasDelegations(): Promise<boolean> {
    const query = this.#db.selectFrom("traffic_by_route").select("sender").where("allowed", ">", 0).limit(1);
    return (await query.executeTakeFirst()) !== undefined;
  }

  /** Each day's counts, oldest first, and the routes with the most denials. */
  async summary(listed: number, ends?: RouteEnds): Promise<{ days: Counts[]; refused: RefusedRoute[] }> {
    const targets = ends ? among("target", ends.targets) : sql`true`;
    const hiddenSenders = ends ? await this.#hiddenSenders(ends) : [];
    const hidden = among("sender", hiddenSenders);
    const days = Array.from({ length: WINDOW_DAYS + 1 }, (_, index) => this.firstDay + index);
    const inWindow = sql`day in (${sql.join(days)})`;
    // Taking away what is hidden costs less than adding up what is seen, since most work stays within a team.
    const sums = await sql<Counts & { day: number }>`
      select day, sum(allowed) as allowed, sum(denied) as denied from traffic_by_target
        where ${inWindow} and ${targets} group by day
      union all
      select day, -sum(allowed), -sum(denied)
        from (select target, sender from traffic_by_route where ${hiddenSenders.length > 0 ? targets : sql`false`} and +${hidden})
        cross join traffic using (target, sender) where ${inWindow} group by day`.execute(this.#db);
    const total = (day: number, outcome: keyof Counts): number =>
      sums.rows.reduce((sum, row) => sum + (row.day === day ? row[outcome] : 0), 0);

    const refused =
      await sql<RefusedRoute>`select sender, target, denied, substr(last_denial, instr(last_denial, ' ') + 1)
      as reason, substr(last_denial, 1, instr(last_denial, ' ') - 1) as last_at from traffic_by_route
      where denied > 0 and ${targets} and not ${hidden} order by denied desc, last_denial desc limit ${listed}`.execute(
        this.#db,
      );
    return {
      days: days.map((day) => ({ allowed: total(day, "allowed"), denied: total(day, "denied") })),
      refused: refused.rows,
    };
  }

  async #hiddenSenders({ targets, seesSender }: RouteEnds): Promise<string[]> {
    const { rows } = await sql<{ list: string }>`select json_group_array(distinct sender) as list
      from traffic_by_route where ${among("target", targets)}`.execute(this.#db);
    return (JSON.parse(rows[0]!.list) as string[]).filter((sender) => !seesSender(sender));
  }
}

function among(column: keyof Route, ids: readonly string[]): RawBuilder<boolean> {
  return sql`${sql.ref(column)} in (select value from json_each(${JSON.stringify(ids)}))`;
}
