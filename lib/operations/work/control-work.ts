import { auditEvent } from "@/lib/audit/event";
import type { Instance } from "@/lib/core/instance";
import { operation, type Context } from "@/lib/core/operation";
import { loggingFullQueue, requireAllowed } from "@/lib/gate/hand-over";
import { workRefusals } from "@/lib/gate/work-refusals";
import { OPEN_STATES, STOPPED_STATES, type WorkState } from "@/lib/policy/work";
import { resumePlan } from "@/lib/queue/advance-plan";
import { overAllowance } from "@/lib/queue/allowance";
import { byId } from "@/lib/queue/inputs";
import { recheck } from "@/lib/queue/recheck";
import { openFiring } from "@/lib/queue/room";
import { settle } from "@/lib/queue/settle";
import type { Db } from "@/lib/store/store";
import type { WorkRow } from "@/lib/store/work";
import { workVisibleTo } from "@/lib/visibility";
import { visibleItem } from "./read-work";
import { describeWork, type WorkDetail } from "./show-work";

async function controlled(context: Context, id: string, states: readonly WorkState[]): Promise<WorkRow> {
  const item = await visibleItem(context, id);
  if (!workVisibleTo(context).mayChangeItem(item)) throw workRefusals.not_your_plan();
  if (!states.includes(item.state)) throw workRefusals.wrong_state({ id, state: item.state });
  return item;
}

async function recorded(
  context: Context,
  type: "work_cancelled" | "work_retried",
  before: WorkRow,
): Promise<WorkDetail> {
  const { id, sender, target, state, reason } = before;
  await auditEvent(context, {
    type,
    agent: target,
    details: { task_id: id, sender, target, was: state, was_for: reason },
  });
  return describeWork(context, await visibleItem(context, id));
}

export const cancelWork = operation({
  route: "POST /api/work/{id}/cancel",
  summary: "Cancel work that has not ended. A runner is stopped. A plan's step takes the later steps with it",
  roles: ["admin", "manager", "service"],
  input: byId,
  async run(context, { id }) {
    let item: WorkRow;
    // It may start between the read and the write.
    do item = await controlled(context, id, OPEN_STATES);
    while (!(await settle(context.instance, item, { state: "cancelled" })));
    return recorded(context, "work_cancelled", item);
  },
});

const AFRESH = { reason: null, message: null, output: null, error_output: null, exit_code: null };
const UNSTARTED = { dispatcher: null, pid: null, started_at: null, finished_at: null };

async function queueAgain(instance: Instance, db: Db, item: WorkRow): Promise<WorkRow | undefined> {
  if (item.source === "plan") await resumePlan(db, item);
  if (item.source === "schedule" && (await openFiring(db, item.source_id!))) throw workRefusals.schedule_overlap();
  const refusal = await overAllowance(instance, db, { ...item, message_id: null });
  if (refusal) throw refusal;
  return db
    .updateTable("work")
    .set({ state: "queued", ...AFRESH, ...UNSTARTED })
    .where((where) => where.and({ id: item.id, state: item.state }))
    .returningAll()
    .executeTakeFirst();
}

export const retryWork = operation({
  route: "POST /api/work/{id}/retry",
  summary: "Queue work again that failed, was interrupted, refused or cancelled. It is decided again, as its sender",
  roles: ["admin", "manager"],
  input: byId,
  async run(context, { id }) {
    const { instance } = context;
    const item = await controlled(context, id, STOPPED_STATES);
    const question = { sender: "dashboard", target: item.target };
    const decision = await requireAllowed(context, "dashboard", question, workRefusals.assignee_out_of_reach({ id }));
    const queued = await instance.db
      .transaction()
      .execute((db) => queueAgain(instance, db, item))
      .catch(loggingFullQueue(context, "dashboard", decision));
    if (queued) await recheck(instance, queued);
    return recorded(context, "work_retried", item);
  },
});
