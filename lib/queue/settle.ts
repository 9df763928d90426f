import type { Text } from "@/lib/common/text";
import type { Instance } from "@/lib/core/instance";
import type { OPEN_STATES, WorkState } from "@/lib/policy/work";
import type { Db } from "@/lib/store/store";
import type { WorkRow } from "@/lib/store/work";
import { advancePlan, confirmStages } from "./advance-plan";
import { announcing, type Happening } from "./announce";
import { enqueue } from "./enqueue";
import { followRun } from "./follow-run";
import { replyTo } from "./reply";

export type Settlement = {
  state: Exclude<WorkState, (typeof OPEN_STATES)[number]>;
  reason?: string;
  cause?: Text;
} & Partial<Pick<WorkRow, "output" | "error_output" | "exit_code">>;

/** Ends an item, with all that follows from that. False if it has moved on since `item` was read. */
export async function settle(instance: Instance, item: WorkRow, outcome: Settlement): Promise<boolean> {
  // First, so that no dispatcher can start the next step without its stage.
  if (outcome.state === "done" && item.source === "plan") await confirmStages(instance, item);
  return announcing(instance, async (db, announce) => {
    const happenings = await settleIn(db, item, outcome);
    for (const happening of happenings ?? []) await announce(happening);
    return happenings !== undefined;
  });
}

/** The part of `settle` that is one transaction. It gives what there is to announce, which for a cancellation is nothing. */
export async function settleIn(
  db: Db,
  item: WorkRow,
  { cause, reason, ...outcome }: Settlement,
): Promise<Happening[] | undefined> {
  const message = cause ? JSON.stringify(cause) : null;
  const ended = await db
    .updateTable("work")
    .set({ ...outcome, reason: reason ?? null, message, finished_at: new Date().toISOString() })
    .where((where) => where.and({ id: item.id, state: item.state, attempt: item.attempt }))
    .returningAll()
    .executeTakeFirst();
  if (!ended) return undefined;
  if (ended.wants_reply) await enqueue(db, replyTo(ended));
  const followUp = ended.source === "plan" ? advancePlan : ended.source === "task" ? followRun : undefined;
  const followed = await followUp?.(db, ended);
  const happenings = followed ? [followed] : [];
  if (ended.state === "failed" || ended.state === "interrupted") {
    const facts = { work_id: ended.id, agent: ended.target, reason: ended.reason };
    happenings.push({ event: "work_failed", about: ended.target, facts, cause: ended });
  }
  return happenings;
}
