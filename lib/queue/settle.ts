import type { Text } from "@/lib/common/text";
import type { Instance } from "@/lib/core/instance";
import type { OPEN_STATES, WorkState } from "@/lib/policy/work";
import type { Db } from "@/lib/store/store";
import type { WorkRow } from "@/lib/store/work";
import { advancePlan, confirmStages } from "./advance-plan";
import { announce } from "./announce";
import { followRun } from "./follow-run";

export type Settlement = {
  state: Exclude<WorkState, (typeof OPEN_STATES)[number]>;
  reason?: string;
  cause?: Text;
} & Partial<Pick<WorkRow, "output" | "error_output" | "exit_code">>;

/** Ends an item, with all that follows from that. False if it has moved on since `item` was read. */
export async function settle(instance: Instance, item: WorkRow, outcome: Settlement): Promise<boolean> {
  // First, so that no dispatcher can start the next step without its stage.
  if (outcome.state === "done" && item.source === "plan") await confirmStages(instance, item);
  return instance.db.transaction().execute((db) => settleIn(db, item, outcome));
}

/** The part of `settle` that is one transaction. */
export async function settleIn(db: Db, item: WorkRow, { cause, reason, ...outcome }: Settlement): Promise<boolean> {
  const message = cause ? JSON.stringify(cause) : null;
  const ended = await db
    .updateTable("work")
    .set({ ...outcome, reason: reason ?? null, message, finished_at: new Date().toISOString() })
    .where((where) => where.and({ id: item.id, state: item.state, attempt: item.attempt }))
    .returningAll()
    .executeTakeFirst();
  if (!ended) return false;
  if (ended.source === "plan") await advancePlan(db, ended);
  if (ended.source === "task") await followRun(db, ended);
  if (ended.state === "failed" || ended.state === "interrupted") {
    const facts = { work_id: ended.id, agent: ended.target, reason: ended.reason };
    await announce(db, { event: "work_failed", about: ended.target, facts, cause: ended });
  }
  return true;
}
