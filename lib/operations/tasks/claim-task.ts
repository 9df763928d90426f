import { logHandOver } from "@/lib/audit/hand-overs";
import { operation, type Context } from "@/lib/core/operation";
import { attemptOf, refuse, requireAllowed, senderOf } from "@/lib/gate/hand-over";
import { objectionOf } from "@/lib/gate/objection";
import { workRefusals } from "@/lib/gate/work-refusals";
import { WORK_LIMITS } from "@/lib/policy/work";
import { byId } from "@/lib/queue/inputs";
import type { TaskRow } from "@/lib/store/work";
import { workVisibleTo } from "@/lib/visibility";
import { findVisibleTask, showTask } from "./read-tasks";
import { requireUnfinished, saveTask, taskById, turnAway } from "./save-task";

const PATH = "tasks_claim";

export const claimTask = operation({
  summary: "Start on one's own task, or take one that nobody has",
  roles: ["agent"],
  input: byId,
  async run(context, { id }) {
    const task = await taskById(context, id);
    const isOpen = task.assigned_to === null && (await findVisibleTask(context, id)) !== undefined;
    if (!isOpen && task.assigned_to !== senderOf(context))
      await turnAway(context, PATH, task, workRefusals.task_taken({ id }));
    if (workVisibleTo(context).isOutsideGrant(task)) await turnAway(context, PATH, task, workRefusals.grant_required());
    requireUnfinished(task);
    const claimed = isOpen ? takeOpenTask(context, task) : saveTask(context, task, { status: "in_progress" });
    return showTask(context, await claimed);
  },
});

/** This is a delegation from the task's creator, or an open task would carry work past the gate. */
async function takeOpenTask(context: Context, task: TaskRow): Promise<TaskRow> {
  const claimer = senderOf(context);
  const decision = await requireAllowed(context, PATH, { sender: task.created_by, target: claimer, mayBeSelf: true });
  const isOwn = decision.reason === "own_work";
  const depth = task.depth + (isOwn ? 0 : 1);
  if (depth > WORK_LIMITS.depth) await refuse(context, PATH, decision, objectionOf(workRefusals.depth_exceeded()));
  const claimed = await saveTask(context, task, { assigned_to: claimer, status: "in_progress", depth });
  if (!isOwn) await logHandOver(context, attemptOf(PATH, decision));
  return claimed;
}
