import { sql, type RawBuilder, type SqlBool } from "kysely";
import { writeEvents } from "@/lib/audit/event";
import { reportMissing } from "@/lib/audit/log";
import { pruneAudit } from "@/lib/audit/retention";
import type { Instance } from "@/lib/core/instance";
import { settingsOf } from "@/lib/home/settings-file";
import type { Db } from "@/lib/store/store";
import { BATCH, betweenBatches } from "./batches";

const HOUR_MS = 60 * 60 * 1000;

/** Rows that may go. `ended` and `time` are as the partial `index` has them, so that only old rows are read. */
type Expiry = {
  table: "work" | "tasks" | "plans";
  index: string;
  time: string;
  ended: string;
  isNeeded: RawBuilder<SqlBool>;
};

const expiries = (before: string): Expiry[] => [
  {
    table: "tasks",
    index: "tasks_by_end",
    time: "updated_at",
    ended: "status in ('done', 'cancelled')",
    isNeeded: sql`exists (select 1 from work where source_id = tasks.id and finished_at is null)`,
  },
  {
    table: "plans",
    index: "plans_ended",
    time: "created_at",
    ended: "state in ('done', 'cancelled')",
    isNeeded: sql`exists (select 1 from work where source_id = plans.id and coalesce(finished_at >= ${before}, true))`,
  },
  {
    table: "work",
    index: "work_by_end",
    time: "finished_at",
    ended: "finished_at is not null and source != 'plan'",
    isNeeded: sql`exists (select 1 from tasks where id = work.source_id and status not in ('done', 'cancelled'))`,
  },
];

/** Applies `retention_days` at the start, when it changes, and every hour. */
export class Retention {
  readonly #stop = new AbortController();
  #last: { days: number; clock: number; elapsed: number } | undefined;

  constructor(readonly instance: Instance) {}

  async round(): Promise<void> {
    const [days, last] = [settingsOf(this.instance.dir).value?.retention_days, this.#last];
    if (days === undefined || (days === last?.days && performance.now() - last.elapsed < HOUR_MS)) return;
    this.#last = { days, clock: Date.now(), elapsed: performance.now() };
    // By the earlier of two readings, so that a clock which is ahead for a moment removes nothing.
    const now = Math.min(Date.now(), last?.clock ?? Infinity);
    if (days > 0) await removeOld(this.instance, new Date(now - days * 24 * HOUR_MS), this.#stop.signal);
  }

  /** A round that is under way ends after its batch. */
  stop(): void {
    this.#stop.abort();
  }
}

async function removeOld(instance: Instance, time: Date, signal: AbortSignal): Promise<void> {
  const before = time.toISOString();
  const removed = { work: 0, tasks: 0, plans: 0, logs: 0 };
  try {
    for (const expiry of expiries(before)) {
      for (let from: string | undefined = ""; from !== undefined && !signal.aborted; await betweenBatches()) {
        const batch = await removeBatch(instance.db, expiry, from, before);
        removed[expiry.table] += batch.rows;
        removed.work += batch.steps;
        from = batch.next;
      }
    }
    if (!signal.aborted) removed.logs = (await pruneAudit(instance, time)).length;
  } finally {
    if (Object.values(removed).some(Boolean))
      await writeEvents(instance.dir, [{ type: "retention_applied", details: { before, ...removed } }]).catch(
        reportMissing("retention_applied"),
      );
  }
}

async function removeBatch(
  db: Db,
  { table, index, time, ended, isNeeded }: Expiry,
  from: string,
  before: string,
): Promise<{ rows: number; steps: number; next?: string }> {
  const [name, at] = [sql.table(table), sql.ref(time)];
  const isOld = sql`${sql.raw(ended)} and ${at} < ${before} and not ${isNeeded}`;
  // Found outside the transaction, since many rows may have to be passed over, and judged again within it.
  const { rows: found } = await sql<{ seq: number; at: string }>`select seq, ${at} as at from ${name}
    indexed by ${sql.raw(index)} where ${at} >= ${from} and ${isOld} order by ${at} limit ${BATCH}`.execute(db);
  if (found.length === 0) return { rows: 0, steps: 0 };
  return db.transaction().execute(async (transaction) => {
    const { rows } = await sql<{ id: string }>`delete from ${name} not indexed
      where seq in (${sql.join(found.map(({ seq }) => seq))}) and ${isOld} returning id`.execute(transaction);
    const steps = transaction.deleteFrom("work").where(
      "source_id",
      "in",
      rows.map(({ id }) => id),
    );
    const deleted = table === "plans" ? (await steps.executeTakeFirst()).numDeletedRows : 0;
    return { rows: rows.length, steps: Number(deleted), next: found.at(-1)!.at };
  });
}
