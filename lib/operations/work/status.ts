import { checkToolCall } from "../grants/check-tool-call";
import type { Context } from "../operation";
import { refusals } from "../refusals";
import { senderOf } from "./gate";
import { visiblePlan, type Plan } from "./plans/plans";
import { workById } from "./queue/begin";
import { completeWork } from "./queue/inbox";
import { describeWork, type WorkDetail } from "./queue/show-work";
import { oversees } from "../visibility/work";
import { findVisibleTask, showTask, type Task } from "./tasks/read-tasks";
import { changeTask } from "./tasks/update-task";

// Agents know work items, plans and board tasks all by one `task_id`.

export async function statusOf(context: Context, id: string): Promise<WorkDetail | Task | Plan> {
  const item = await workById(context.runtime.db, id);
  if (!item) {
    const task = await findVisibleTask(context, id);
    return task ? showTask(context, task) : visiblePlan(context, id);
  }
  // Its target reads it only once it has been let through, and under its grant if it has one.
  const { actor } = context;
  const isTarget = actor.role === "agent" && actor.agent === item.target && actor.agent !== item.sender;
  const withheld = isTarget && (item.attempt === 0 || (item.delegation_id ?? actor.grant) !== actor.grant);
  if (withheld || !oversees(context, item.sender, item.target)) throw refusals.not_found({ id });
  return describeWork(context, item);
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
