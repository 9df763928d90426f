import * as z from "zod";
import { operation, type Context } from "@/lib/core/operation";
import { handOver, requireAllowed, senderOf } from "@/lib/gate/hand-over";
import { copyLineage, lineageOf } from "@/lib/gate/lineage";
import { workRefusals } from "@/lib/gate/work-refusals";
import { PRIORITIES, TASK_STATUSES } from "@/lib/policy/work";
import { agentId, grantId, recordId, text, title } from "@/lib/queue/inputs";
import type { TaskRow } from "@/lib/store/work";
import { agentsVisibleTo, workVisibleTo } from "@/lib/visibility";
import { requireMayLeaveOpen } from "./create-task";
import { showTask } from "./read-tasks";
import { requireUnfinished, saveTask, taskById, turnAway } from "./save-task";

export const taskChanges = z.strictObject({
  title: title.optional(),
  description: text.optional(),
  status: z.enum(TASK_STATUSES).optional(),
  priority: z.enum(PRIORITIES).optional(),
  result: text.optional(),
  assigned_to: agentId.optional(),
  delegation_id: grantId,
});

export async function changeTask(
  context: Context,
  path: string,
  id: string,
  input: z.output<typeof taskChanges>,
): Promise<TaskRow> {
  const { actor, instance } = context;
  const { assigned_to, delegation_id: grant, ...changes } = input;
  const task = await taskById(context, id);
  const sender = senderOf(context);
  const visible = workVisibleTo(context);
  if (!visible.mayChangeTask(task)) await turnAway(context, path, task, workRefusals.not_yours({ id }));
  if (visible.isOutsideGrant(task)) await turnAway(context, path, task, workRefusals.grant_required());
  if (path === "tasks_complete") requireUnfinished(task);
  // Taking one's own task back hands nothing over, so it needs no right to delegate to the assignee.
  const onlyCancels = Object.entries(input).every(([field, value]) => value === undefined || field === "status");
  if (onlyCancels && changes.status === "cancelled" && visible.madeTask(task)) return saveTask(context, task, changes);

  const target = assigned_to ?? task.assigned_to ?? "";
  const moves = target !== (task.assigned_to ?? "");
  const rewords =
    (changes.title ?? task.title) !== task.title || (changes.description ?? task.description) !== task.description;
  // New words in another's task are new work for them.
  const handsOver = moves || grant !== undefined || (rewords && target !== sender);
  if (task.assigned_to !== null) {
    // The gate would refuse in words that name the hidden assignee.
    if (!agentsVisibleTo(actor, instance.home.snapshot())(task.assigned_to))
      await turnAway(context, path, task, workRefusals.assignee_out_of_reach({ id }));
    if (actor.role === "agent" && (moves || !handsOver))
      await requireAllowed(context, path, { sender, target: task.assigned_to, mayBeSelf: true });
  }
  if (!handsOver) return saveTask(context, task, changes);

  const ownDepth = task.assigned_to === sender ? task.depth : 0;
  if (target === "") {
    requireMayLeaveOpen(context, task.delegation_id ?? grant);
    // A claim is decided from the task's creator, so nobody else may offer words in the creator's name.
    const created_by = actor.role === "agent" ? sender : task.created_by;
    const depth = Math.max(ownDepth, lineageOf(context).depth);
    return saveTask(context, task, { ...changes, assigned_to: null, assigned_by: null, created_by, depth });
  }
  const request = { sender, target, grant, depth: ownDepth, mayBeSelf: true, needsGrant: task.delegation_id !== null };
  const assigned_by = moves ? sender : task.assigned_by;
  return handOver(context, path, [request], ([pass]) =>
    saveTask(context, task, { ...changes, ...copyLineage(pass!), assigned_to: pass!.target, assigned_by }, pass),
  );
}

export const updateTask = operation({
  route: "PATCH /api/tasks/{id}",
  summary: "Change a task. Only its creator, its assignee or someone above them may",
  roles: ["admin", "manager", "agent"],
  input: taskChanges.extend({ id: recordId }),
  run: async (context, { id, ...changes }) => showTask(context, await changeTask(context, "tasks_update", id, changes)),
});
