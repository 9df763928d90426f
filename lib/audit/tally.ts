import { endOf, filesOf, NOWHERE, stillHolds, type LogFile, type Position } from "./files";
import type { RowFilter } from "./filter";
import { LOGS } from "./lines";
import type { AuditRow } from "./row";
import { scanBackwards } from "./scan";

export const WINDOW_DAYS = 30;
export const DAY_MS = 86_400_000;

export type Counts = { allowed: number; denied: number };

/** What one sender asked of one target. The target is "" for delegations whose rows do not name it. */
export type RouteCount = Counts & { sender: string; target: string; lastDenial?: { time: number; reason: string } };

export type Day = Counts & { routes: Map<RouteCount, Counts> };

/**
 * The delegations and denials of today and the 30 days before it, by UTC day and by route.
 * It reads the logs once, and after that only what has been added.
 */
export class Tally {
  /** By days since the epoch. */
  readonly days = new Map<number, Day>();
  /** When the oldest row in the logs was written. */
  oldest = Infinity;
  /** When the decision API last denied a delegation: a sign of its use, since it does not log what it allows. */
  lastApiDenial = -Infinity;
  firstDay = 0;
  readonly #routes = new Map<string, Map<string, RouteCount>>();
  /** Undefined until a reading has come to its end. */
  #readTo: Position[] | undefined;
  #turn: Promise<unknown> = Promise.resolve();

  constructor(private readonly dir: string) {}

  /** Catches up with the logs, then looks. One caller at a time, so nobody sees a reading half done. */
  read<Result>(look: (tally: Tally) => Result | Promise<Result>, now: number = Date.now()): Promise<Result> {
    const result = this.#turn.then(() => this.#catchUp(now)).then(() => look(this));
    this.#turn = result.catch(() => {});
    return result;
  }

  *routes(): Generator<RouteCount> {
    for (const targets of this.#routes.values()) yield* targets.values();
  }

  route(sender: string, target: string): RouteCount | undefined {
    return this.#routes.get(sender)?.get(target);
  }

  async #catchUp(now: number): Promise<void> {
    const logs = LOGS.map((log) => ({ log, files: filesOf(this.dir, log) }));
    const intact = this.#readTo?.every((end, index) => end === NOWHERE || stillHolds(logs[index]!.files, end));
    const floors = intact ? this.#readTo : undefined;
    if (!floors) this.#clear();
    this.#readTo = undefined;
    this.#forgetBefore(Math.floor(now / DAY_MS) - WINDOW_DAYS);

    const filter = recentTraffic(this.firstDay * DAY_MS);
    for (const [index, { log, files }] of logs.entries()) {
      for (const { began } of files) this.oldest = Math.min(this.oldest, began);
      const stretch = {
        log,
        files: worthReading(files, this.firstDay * DAY_MS),
        from: endOf(files),
        floor: floors?.[index],
      };
      for await (const block of scanBackwards(this.dir, stretch, filter)) {
        for (const { row, time } of block) {
          this.oldest = Math.min(this.oldest, time);
          if (row) this.#add(row);
        }
      }
    }
    this.#readTo = logs.map(({ files }) => endOf(files));
  }

  #add({ time, kind, who, targets, incomplete, reason, details }: AuditRow): void {
    const outcome = kind === "denial" ? "denied" : "allowed";
    const day = obtain(this.days, Math.floor(time / DAY_MS), (): Day => ({ allowed: 0, denied: 0, routes: new Map() }));
    for (const target of incomplete || targets.length === 0 ? [...targets, ""] : targets) {
      const fromSender = obtain(this.#routes, who, () => new Map<string, RouteCount>());
      const route = obtain(fromSender, target, (): RouteCount => ({ allowed: 0, denied: 0, sender: who, target }));
      day[outcome]++;
      route[outcome]++;
      obtain(day.routes, route, () => ({ allowed: 0, denied: 0 }))[outcome]++;
      if (kind === "denial" && time > (route.lastDenial?.time ?? 0)) route.lastDenial = { time, reason };
    }
    if (details.path_kind === "authzen") this.lastApiDenial = Math.max(this.lastApiDenial, time);
  }

  #forgetBefore(firstDay: number): void {
    this.firstDay = firstDay;
    for (const [number, day] of this.days) {
      if (number >= firstDay) continue;
      this.days.delete(number);
      for (const [route, { allowed, denied }] of day.routes) {
        route.allowed -= allowed;
        route.denied -= denied;
        if (route.allowed + route.denied === 0) this.#routes.get(route.sender)!.delete(route.target);
      }
    }
  }

  #clear(): void {
    this.days.clear();
    this.#routes.clear();
    [this.oldest, this.lastApiDenial] = [Infinity, -Infinity];
  }
}

/** Leaves out compressed files that had been rotated away by then, since each must be unpacked whole. */
function worthReading(files: readonly LogFile[], since: number): LogFile[] {
  return files.filter(({ compressed }, index) => !compressed || index === 0 || files[index - 1]!.began >= since);
}

function recentTraffic(since: number): RowFilter {
  return {
    mayMatch: () => true,
    matches: ({ kind, time }) => time >= since && (kind === "denial" || kind === "delegation"),
  };
}

function obtain<Key, Value>(map: Map<Key, Value>, key: Key, make: () => Value): Value {
  let value = map.get(key);
  if (value === undefined) map.set(key, (value = make()));
  return value;
}
