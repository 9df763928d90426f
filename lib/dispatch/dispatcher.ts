import { randomUUID } from "node:crypto";
import { setImmediate as letOthersRun, setTimeout as sleep } from "node:timers/promises";
import { sql } from "kysely";
import type { Instance } from "@/lib/core/instance";
import { orThrow } from "@/lib/files/watched";
import { settingsOf, type Settings } from "@/lib/home/settings-file";
import type { Among } from "@/lib/queue/oldest-free";
import { endOverdue } from "@/lib/queue/overdue";
import { recheck } from "@/lib/queue/recheck";
import type { WorkRow } from "@/lib/store/work";
import { fireSchedules } from "./fire-schedules";
import { Paced } from "./paced";
import { perform } from "./perform";
import { Readiness } from "./readiness";
import { recoverRuns } from "./recover";
import { rewindSchedules } from "./rewind-schedules";
import { beginRun, recordOutcome } from "./run";
import { withRunLocks } from "./run-files";
import { BusReader } from "./take-bus";
import { chooseNext, releaseHeld } from "./turns";

export const ROUND_PAUSE_MS = 200;

type Run = { begun?: WorkRow; stop: AbortController; ended: Promise<void> };

/** What one round that is seen through may start: items up to `lastSeq` or that a run waits for, and no more of the plans and items in `done`. */
type OneRound = { lastSeq: number; done: string[] };

/** Starts queued work. Any number may run on one home: they share the queue, the turns and the limits on runs. */
export class Dispatcher {
  readonly #runs = new Map<string, Run>();
  readonly #bus: BusReader;
  readonly #readiness: Readiness;
  readonly #looksAtHeld = new Paced(0.005);
  #atLastLook: { version: string; settings: Settings } | undefined;
  /** The latest that the clock has read since schedules were last checked against it. Nobody knows what it read before the start. */
  #clock = Infinity;
  #oneRound: OneRound | undefined;
  #filling: Promise<unknown> = Promise.resolve();
  #stopping = false;

  constructor(
    readonly instance: Instance,
    /** Hears the id of each item that this dispatcher dealt with. */
    readonly onItem: (id: string) => void = () => {},
  ) {
    this.#bus = new BusReader(instance);
    this.#readiness = new Readiness(instance);
  }

  /** Takes in what is due and starts what there is room for. It does not wait for runs, and each ending starts the next. */
  async round(): Promise<void> {
    try {
      await this.#takeIn();
    } finally {
      // A bus that cannot be read must not hold up the rest.
      await this.#fill();
    }
  }

  /** One round, seen through: all that is queued by its start is run to its end, or left waiting. */
  async once(): Promise<void> {
    const fault = await this.#takeIn().catch((error: Error) => error);
    const last = await this.instance.db.selectFrom("work").select("seq").orderBy("seq", "desc").limit(1).execute();
    this.#oneRound = { lastSeq: last[0]?.seq ?? 0, done: [] };
    try {
      while ((await this.#fill()) === "no room" || this.#runs.size > 0) {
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
    await Promise.all([this.#filling, ...this.#endings()]);
  }

  #endings(): Promise<void>[] {
    return [...this.#runs.values()].map(({ ended }) => ended);
  }

  async #takeIn(): Promise<void> {
    await this.#watchRuns();
    for (const id of await endOverdue(this.instance)) this.onItem(id);
    await this.#watchHeld();
    await this.#watchClock();
    for await (const item of fireSchedules(this.instance)) {
      this.#clock = Math.max(this.#clock, Date.now());
      await this.#recheck(item);
    }
    for (const item of await this.#bus.take()) await this.#recheck(item);
  }

  async #watchRuns(): Promise<void> {
    for (const [run, { begun, stop }] of this.#runs) {
      if (!begun) continue;
      const wanted = await this.instance.db
        .selectFrom("work")
        .select("id")
        .where((where) => where.and({ id: begun.id, state: "running", dispatcher: run }))
        .executeTakeFirst();
      if (!wanted) stop.abort();
    }
    for (const id of await recoverRuns(this.instance, (run) => this.#runs.has(run))) this.onItem(id);
  }

  /** Most holds end with a change to the home. A grant that begins changes nothing, so there is a look now and then too. */
  async #watchHeld(): Promise<void> {
    const version = this.instance.home.version();
    const settings = settingsOf(this.instance.dir).value;
    const isUnchanged = version === this.#atLastLook?.version && settings === this.#atLastLook.settings;
    if (!settings || (isUnchanged && !this.#looksAtHeld.isRested)) return;
    await this.#looksAtHeld.run(() => releaseHeld(this.instance, settings, this.#readiness));
    this.#atLastLook = { version, settings };
  }

  async #watchClock(): Promise<void> {
    const now = Date.now();
    if (now < this.#clock) await rewindSchedules(this.instance);
    this.#clock = now;
  }

  async #recheck(item: WorkRow): Promise<void> {
    this.onItem(item.id);
    if ((await recheck(this.instance, item)) === "refused") await letOthersRun();
  }

  /** One at a time, so that two endings do not go for the same item. */
  #fill(): Promise<"no room" | "nothing"> {
    const filled = this.#filling.then(() => this.#startWhatFits());
    this.#filling = filled.catch(() => {});
    return filled;
  }

  async #startWhatFits(): Promise<"no room" | "nothing"> {
    const { instance } = this;
    while (!this.#stopping) {
      const settings = orThrow(settingsOf(instance.dir));
      const next = await chooseNext(instance, settings, this.#readiness, this.#oneRound && within(this.#oneRound));
      if (typeof next === "string") return next;
      if (this.#stopping) break;
      if (!(await this.#start(next, settings))) {
        await this.#recheck(next);
        continue;
      }
      this.onItem(next.id);
      if (next.source === "plan") this.#oneRound?.done.push(next.source_id!);
    }
    return "nothing";
  }

  /** Says whether the item began, as soon as that is known. The run goes on by itself. */
  #start(item: WorkRow, settings: Settings): Promise<boolean> {
    const { instance } = this;
    const run = { id: randomUUID(), work_id: item.id, agent: item.target };
    const stop = new AbortController();
    return new Promise((tell, fail) => {
      const own: Omit<Run, "ended"> = { stop };
      let hasRun = false;
      const ended = withRunLocks(instance.dir, run.id, async (runnerLock) => {
        own.begun = await beginRun(instance, run, item, settings);
        tell(own.begun !== undefined);
        if (!own.begun) return;
        const outcome = await perform(instance, own.begun, { settings, runnerLock, signal: stop.signal });
        await recordOutcome(instance, run, outcome, stop.signal);
        hasRun = outcome !== "not started";
        if (!hasRun) this.#oneRound?.done.push(item.source_id ?? item.id);
      })
        // Once it has begun, the next round finds it with no dispatcher, and ends it.
        .catch((error: Error) =>
          own.begun ? console.error(`The end of work ${item.id} is not recorded yet. ${error.message}`) : fail(error),
        )
        .finally(() => {
          this.#runs.delete(run.id);
          // The next round reports whatever goes wrong with this.
          if (hasRun && !this.#oneRound) this.#fill().catch(() => {});
        });
      this.#runs.set(run.id, Object.assign(own, { ended }));
    });
  }
}

function within({ lastSeq, done }: OneRound): Among {
  return sql`(seq <= ${lastSeq} or id in (select awaits from runs))
    and coalesce(source_id, id) not in (select value from json_each(${JSON.stringify(done)}))`;
}
