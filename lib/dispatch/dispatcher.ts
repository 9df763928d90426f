import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Instance } from "@/lib/core/instance";
import { FILES } from "@/lib/files/paths";
import { orThrow } from "@/lib/files/watched";
import { busStamp } from "@/lib/home/bus-queue";
import { settingsOf, type Settings } from "@/lib/home/settings-file";
import { begin, workById } from "@/lib/queue/begin";
import { holdOn, ruleOnQueued } from "@/lib/queue/hold";
import { recheck } from "@/lib/queue/recheck";
import type { Db } from "@/lib/store/store";
import type { WorkRow } from "@/lib/store/work";
import { fireSchedules } from "./fire-schedules";
import { perform, signingKey } from "./perform";
import { recoverRuns } from "./recover";
import { withRunLocks } from "./run-locks";
import { takeBus } from "./take-bus";

export const ROUND_PAUSE_MS = 200;

type Run = { item: WorkRow; stop: AbortController; ended: Promise<void> };

/** Starts queued work. Any number may run on one home: they share the queue and the cap on concurrent runs. */
export class Dispatcher {
  readonly #runs = new Map<string, Run>();
  #bus: { stamp?: string; faults?: string } = {};
  #stopping = false;

  constructor(
    readonly instance: Instance,
    /** Hears the id of each item that this dispatcher dealt with. */
    readonly onItem: (id: string) => void = () => {},
  ) {}

  /** Takes in what is due and starts what there is room for. It does not wait for runs. */
  async round(): Promise<void> {
    try {
      await this.#takeIn();
    } finally {
      // A bus that cannot be read must not hold up the rest.
      await this.#startQueued();
    }
  }

  /** One round, seen through: all that is queued by its start is run to its end, or left waiting. */
  async once(): Promise<void> {
    const fault = await this.#takeIn().catch((error: Error) => error);
    const queued = await this.instance.db.selectFrom("work").select("id").where("state", "=", "queued").execute();
    const due = new Set(queued.map(({ id }) => id));
    try {
      while ((await this.#startQueued(due)) === "full" || this.#runs.size > 0) {
        await Promise.race([sleep(ROUND_PAUSE_MS), ...this.#endings()]);
        await this.#watchRuns();
      }
    } finally {
      await Promise.all(this.#endings());
    }
    if (fault) throw fault;
  }

  /** Stops its runs, which are then shown as interrupted. */
  async stop(): Promise<void> {
    this.#stopping = true;
    for (const { stop } of this.#runs.values()) stop.abort();
    await Promise.all(this.#endings());
  }

  #endings(): Promise<void>[] {
    return [...this.#runs.values()].map(({ ended }) => ended);
  }

  async #takeIn(): Promise<void> {
    const { instance } = this;
    await this.#watchRuns();
    for (const item of await fireSchedules(instance)) await this.#recheck(item);
    const stamp = settingsOf(instance.dir).value?.take_bus_queue ? busStamp(instance.dir) : undefined;
    if (stamp === undefined || stamp === this.#bus.stamp) return;
    const { taken, faults } = await takeBus(instance);
    for (const item of taken) await this.#recheck(item);
    const said = faults.slice(0, 10).join("; ");
    if (said && said !== this.#bus.faults) console.error(`Left in ${FILES.busQueue}: ${said}.`);
    this.#bus = { stamp, faults: said };
  }

  async #watchRuns(): Promise<void> {
    for (const { id } of await recoverRuns(this.instance, (run) => this.#runs.has(run))) this.onItem(id);
    for (const [run, { item, stop }] of this.#runs) {
      const wanted = await this.instance.db
        .selectFrom("work")
        .select("id")
        .where((where) => where.and({ id: item.id, state: "running", dispatcher: run }))
        .executeTakeFirst();
      if (!wanted) stop.abort();
    }
  }

  async #recheck(item: WorkRow): Promise<boolean> {
    this.onItem(item.id);
    return (await recheck(this.instance, item)) === "allowed";
  }

  /** Oldest first. With `due`, it starts only those, each once. */
  async #startQueued(due?: Set<string>): Promise<"full" | "no more"> {
    const { dir, db, home } = this.instance;
    const settings = orThrow(settingsOf(dir));
    if (settings.runner.length === 0) return "no more";
    if (!due && !(await hasRoom(db, settings))) return "full";
    const queued = await db
      .selectFrom("work")
      .select(["id", "sender", "target", "source"])
      .where("state", "=", "queued")
      .orderBy("seq")
      .execute();
    // A paused agent may have thousands of items, and one look at it does for all.
    const held = new Set<string>();
    for (const { id, ...parties } of queued) {
      if (this.#stopping) break;
      const pair = JSON.stringify(parties);
      if (due?.has(id) === false || held.has(pair)) continue;
      const snapshot = home.snapshot();
      if (holdOn(snapshot, ruleOnQueued(snapshot, parties))) {
        held.add(pair);
        continue;
      }
      if (!(await hasRoom(db, settings))) return "full";
      const key = await signingKey(dir);
      const item = (await workById(db, id))!;
      const wasBeaten = (await this.#recheck(item)) && !(await this.#start(item, settings, key));
      // Another dispatcher took the item, or the last free place. In that case the item is still due.
      if (wasBeaten && (await workById(db, id))!.state === "queued") return "full";
      due?.delete(id);
    }
    return "no more";
  }

  /** Says whether the item began, as soon as that is known. The run goes on by itself. */
  #start(item: WorkRow, settings: Settings, key: Buffer): Promise<boolean> {
    const { instance } = this;
    const [run, stop] = [randomUUID(), new AbortController()];
    return new Promise((tell, fail) => {
      let begun: WorkRow | false | undefined;
      const ended = withRunLocks(instance.dir, run, async (runnerLock) => {
        begun = await instance.db
          .transaction()
          .execute(async (db) => (await hasRoom(db, settings)) && begin(db, item, run));
        tell(Boolean(begun));
        if (begun) await perform(instance, begun, { settings, key, runnerLock, signal: stop.signal });
      })
        // Once it has begun, the next round finds it with no dispatcher, and shows it as interrupted.
        .catch((error: Error) => (begun ? console.error(`Work ${item.id} was cut off. ${error.message}`) : fail(error)))
        .finally(() => this.#runs.delete(run));
      this.#runs.set(run, { item, stop, ended });
    });
  }
}

async function hasRoom(db: Db, { max_concurrent_runs }: Settings): Promise<boolean> {
  const runs = await db
    .selectFrom("work")
    .select("id")
    .where("state", "=", "running")
    .where("dispatcher", "is not", null)
    .execute();
  return runs.length < max_concurrent_runs;
}
