import { checkToolCall } from "../grants/check-tool-call";
import type { Context } from "../operation";
import { senderOf } from "./gate";
import { visiblePlan, type Plan } from "./plans/plans";
import { completeWork } from "./queue/inbox";
import { findVisibleItem } from "./queue/read-work";
import { describeWork, type WorkDetail } from "./queue/show-work";
import { findVisibleTask, showTask, type Task } from "./tasks/read-tasks";
import { changeTask } from "./tasks/update-task";

// Agents know work items, plans and board tasks all by one `task_id`.

export async function statusOf(context: Context, id: string): Promise<WorkDetail | Task | Plan> {
  const item = await findVisibleItem(context, id);
  if (item) return describeWork(context, item);
  const task = await findVisibleTask(context, id);
  return task ? showTask(context, task) : visiblePlan(context, id);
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
