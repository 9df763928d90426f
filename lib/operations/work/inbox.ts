import { sql } from "kysely";
import type { Context } from "@/lib/core/operation";
import { noteWork } from "@/lib/gate/lineage";
import { workRefusals } from "@/lib/gate/work-refusals";
import { briefingFor } from "@/lib/queue/advance-plan";
import { begin, workById } from "@/lib/queue/begin";
import { oldestFree } from "@/lib/queue/oldest-free";
import { endOverdue, isOverdue, reopenOverdue } from "@/lib/queue/overdue";
import { judgeQueued, recheck } from "@/lib/queue/recheck";
import { settle } from "@/lib/queue/settle";
import type { WorkRow } from "@/lib/store/work";
import { findVisibleItem } from "./read-work";

export type InboxItem = Pick<WorkRow, "sender" | "source" | "prompt" | "depth"> & { task_id: string };

/** The calling agent's oldest item that may still start. This counts as dispatch. */
export async function takeFromInbox(context: Context): Promise<InboxItem | null> {
  const { instance, actor } = context;
  // Work under a grant needs a run of its own, and such a run does no other work.
  if (actor.role !== "agent" || actor.grant !== undefined) return null;
  // There may be no dispatcher to do it.
  await endOverdue(instance);
  for (let item; (item = await oldestFree(instance, actor.agent, sql`delegation_id is null`));) {
    const taken = await take(context, item);
    if (taken) return taken;
    await recheck(instance, item);
  }
  return null;
}

/** One transaction, so that no failure leaves an item running that the agent was never given. */
function take({ instance, actor }: Context, item: WorkRow): Promise<InboxItem | undefined> {
  return instance.db.transaction().execute(async (db) => {
    const taken = judgeQueued(instance, item) === "allowed" && (await begin(db, item, null));
    if (!taken) return undefined;
    await noteWork(db, actor, taken, { starts: true });
    const { id, sender, source, depth } = taken;
    return { task_id: id, sender, source, depth, prompt: await briefingFor(db, taken) };
  });
}

const REPORTED = { en: "The employee reported that it could not do this.", zh: "AI 員工回報無法完成這項工作。" };

/** Records the result of the calling agent's own work. False if it has no work of that id. */
export async function completeWork(
  context: Context,
  id: string,
  result: string | undefined,
  failed: boolean,
): Promise<boolean> {
  const { instance, actor } = context;
  const found = await findVisibleItem(context, id);
  if (actor.role !== "agent" || found?.target !== actor.agent) return false;
  const item =
    (isOverdue(found) && (await instance.db.transaction().execute((db) => reopenOverdue(db, found)))) || found;
  if (item.state !== "running") throw workRefusals.wrong_state({ id, state: item.state });
  const failure = failed ? { reason: "reported_failure", cause: REPORTED } : {};
  if (item.dispatcher === null) {
    await noteWork(instance.db, actor, item);
    const settled = await settle(instance, item, { state: failed ? "failed" : "done", output: result, ...failure });
    return settled || completeWork(context, id, result, failed);
  }
  // A run ends when its process does, and the dispatcher then finds this.
  const { numUpdatedRows } = await instance.db
    .updateTable("work")
    .set({ output: result, reason: failure.reason ?? null, message: failed ? JSON.stringify(REPORTED) : null })
    .where((where) => where.and({ id, state: "running", attempt: item.attempt }))
    .executeTakeFirst();
  if (numUpdatedRows === 0n) throw workRefusals.wrong_state({ id, state: (await workById(instance.db, id))!.state });
  return true;
}
