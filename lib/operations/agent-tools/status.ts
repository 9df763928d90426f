import type { Context } from "@/lib/core/operation";
import { checkToolCall } from "@/lib/gate/check-tool-call";
import { senderOf } from "@/lib/gate/hand-over";
import { visiblePlan, type Plan } from "@/lib/operations/plans/plans";
import { findVisibleTask, showTask, type Task } from "@/lib/operations/tasks/read-tasks";
import { changeTask } from "@/lib/operations/tasks/update-task";
import { completeWork } from "@/lib/operations/work/inbox";
import { findVisibleItem } from "@/lib/operations/work/read-work";
import { describeWork, type WorkDetail } from "@/lib/operations/work/show-work";
import { WORK_LIMITS } from "@/lib/policy/work";
import { waitForEnd } from "@/lib/queue/wait";

// Agents know work items, plans and board tasks all by one `task_id`.

export async function statusOf(context: Context, id: string): Promise<WorkDetail | Task | Plan> {
  const item = await findVisibleItem(context, id);
  if (item) return describeWork(context, item);
  const task = await findVisibleTask(context, id);
  return task ? showTask(context, task) : visiblePlan(context, id);
}

const ADVICE = {
  ended: undefined,
  "still open": "It has not ended yet. To wait longer, call task_status with wait_seconds again.",
  circular:
    "It cannot end until your own run does, so waiting is of no use. Finish without it. Work sent with reply comes back to you as new work.",
};

/** The status after waiting up to `seconds` for the end, and what to do if that did not come. */
export async function awaitStatus(
  context: Context,
  id: string,
  seconds: number,
): Promise<(WorkDetail | Task | Plan) & { advice?: string }> {
  const status = await statusOf(context, id);
  if (seconds === 0) return status;
  const advice = ADVICE[await waitForEnd(context, id, Math.min(seconds, WORK_LIMITS.waitSeconds))];
  return { ...(await statusOf(context, id)), advice };
}

export async function complete(
  context: Context,
  id: string,
  result: string | undefined,
  failed: boolean,
): Promise<object> {
  if (await completeWork(context, id, result, failed)) return { task_id: id, status: failed ? "failed" : "done" };
  const task = await findVisibleTask(context, id);
  const assignee = task && showTask(context, task).assigned_to;
  // Only one's own work passes under every grant. Completing another's task is an update.
  if (assignee !== senderOf(context))
    await checkToolCall(context, "tasks_update", { assigned_to: assignee || undefined });
  return showTask(
    context,
    await changeTask(context, "tasks_complete", id, { result, status: failed ? "blocked" : "done" }),
  );
}
