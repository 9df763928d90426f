import { sql, type Updateable } from "kysely";
import * as z from "zod";
import type { Refusal } from "@/lib/common/refusal";
import { PRIORITIES, TASK_STATUSES } from "@/lib/policy/work";
import type { Tables } from "@/lib/store/tables";
import type { TaskRow } from "@/lib/store/work";
import { operation, type Context } from "../../operation";
import { refusals } from "../../refusals";
import { handOver, refuse, requireAllowed, senderOf, type Pass } from "../gate";
import { agentId, byId, grantId, recordId, text, title } from "../inputs";
import { copyLineage, lineageOf, noteLastWork } from "../lineage";
import { workRefusals } from "../refusals";
import { objectionOf, ruleOn } from "../ruling";
import { oversees } from "../sight";
import { queueRunIfGranted, requireMayLeaveOpen } from "./create-task";
import { announceTask } from "./follow-run";
import { findVisibleTask, isOutsideItsGrant, showTask } from "./read-tasks";

async function taskById({ runtime }: Context, id: string): Promise<TaskRow> {
  const task = await runtime.db.selectFrom("tasks").selectAll().where("id", "=", id).executeTakeFirst();
  if (!task) throw refusals.not_found({ id });
  return task;
}

/** Logs a try at another's task. One that is hidden from the caller reads as missing. */
async function turnAway(context: Context, path: string, task: TaskRow, refusal: Refusal): Promise<never> {
  const question = { sender: senderOf(context), target: task.assigned_to ?? task.created_by, mayBeSelf: true };
  const ruling = ruleOn(context.runtime.home.snapshot(), question);
  const told = (await findVisibleTask(context, task.id)) ? refusal : refusals.not_found({ id: task.id });
  return refuse(context, path, ruling, { ...(ruling.objection ?? objectionOf(refusal)), refusal: told });
}

/** Only an update reopens a task, so a late completion cannot undo a cancellation or replace a result. */
function requireUnfinished({ id, status }: TaskRow): void {
  if (status === "done" || status === "cancelled") throw workRefusals.wrong_state({ id, state: status });
}

/** Writes only if the task still has the assignee and the status that were judged, so two claims cannot both win. */
function write(context: Context, task: TaskRow, changes: Updateable<Tables["tasks"]>, pass?: Pass): Promise<TaskRow> {
  const ownRun = (context.actor.role === "agent" && context.actor.work) || "";
  // An agent that starts on a task turns to it, and leaves its last work behind.
  const starts = task.status === "todo" && changes.status === "in_progress";
  const by_autopilot = task.by_autopilot | lineageOf(context, { afresh: starts }).by_autopilot;
  return context.runtime.db.transaction().execute(async (db) => {
    const now = new Date().toISOString();
    const saved = await db
      .updateTable("tasks")
      .set({ ...changes, by_autopilot, updated_at: now })
      .where((where) => where.and({ id: task.id, status: task.status }))
      .where(sql<boolean>`assigned_to is ${task.assigned_to}`)
      .returningAll()
      .executeTakeFirst();
    if (!saved) throw workRefusals.task_changed({ id: task.id });
    const isOwn = saved.assigned_to === senderOf(context);
    if (isOwn && !ownRun && (starts || task.by_autopilot)) await noteLastWork(db, saved.assigned_to!, saved);
    const withdrawn = saved.assigned_to !== task.assigned_to || saved.status === "cancelled";
    if (withdrawn || saved.status === "done" || pass) {
      await db
        .updateTable("work")
        .set({ state: "cancelled", finished_at: now })
        .where("source_id", "=", task.id)
        // A run that passes its own task on is left to finish.
        .where("id", "!=", ownRun)
        .where("state", "in", withdrawn ? ["queued", "running"] : ["queued"])
        .execute();
    }
    if (pass) await queueRunIfGranted(db, saved, pass);
    if (saved.status === "done" && task.status !== "done") await announceTask(db, "task_completed", saved);
    return saved;
  });
}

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
  const { assigned_to, delegation_id: grant, ...changes } = input;
  const task = await taskById(context, id);
  const sender = senderOf(context);
  if (!oversees(context, task.created_by, task.assigned_to))
    await turnAway(context, path, task, workRefusals.not_yours({ id }));
  if (isOutsideItsGrant(context, task)) await turnAway(context, path, task, workRefusals.grant_required());
  if (path === "tasks_complete") requireUnfinished(task);

  const target = assigned_to ?? task.assigned_to ?? "";
  const moves = target !== (task.assigned_to ?? "");
  const rewords =
    (changes.title ?? task.title) !== task.title || (changes.description ?? task.description) !== task.description;
  // New words in another's task are new work for them.
  const handsOver = moves || grant !== undefined || (rewords && target !== sender);
  if (context.actor.role === "agent" && task.assigned_to !== null && (moves || !handsOver))
    await requireAllowed(context, path, { sender, target: task.assigned_to, mayBeSelf: true });
  if (!handsOver) return write(context, task, changes);

  if (target === "") {
    requireMayLeaveOpen(context, task.delegation_id ?? grant);
    // A claim is decided from the task's creator, so nobody else may offer words in the creator's name.
    const created_by = context.actor.role === "agent" ? sender : task.created_by;
    return write(context, task, { ...changes, assigned_to: null, created_by });
  }
  const request = { sender, target, grant, mayBeSelf: true, needsGrant: task.delegation_id !== null };
  return handOver(context, path, [request], ([pass]) =>
    write(context, task, { ...changes, ...copyLineage(pass!), assigned_to: pass!.target }, pass),
  );
}

export const updateTask = operation({
  summary: "Change a task. Only its creator, its assignee or someone above them may",
  roles: ["admin", "manager", "agent"],
  input: taskChanges.extend({ id: recordId }),
  run: async (context, { id, ...changes }) => showTask(context, await changeTask(context, "tasks_update", id, changes)),
});

export const claimTask = operation({
  summary: "Start on one's own task, or take one that nobody has",
  roles: ["agent"],
  input: byId,
  async run(context, { id }) {
    const [path, claimer, task] = ["tasks_claim", senderOf(context), await taskById(context, id)];
    const isFree = task.assigned_to === null && (await findVisibleTask(context, id)) !== undefined;
    if (!isFree && task.assigned_to !== claimer) await turnAway(context, path, task, workRefusals.task_taken({ id }));
    if (isOutsideItsGrant(context, task)) await turnAway(context, path, task, workRefusals.grant_required());
    requireUnfinished(task);
    // Otherwise an open task would carry work to an agent that its creator may not delegate to.
    if (isFree) await requireAllowed(context, path, { sender: task.created_by, target: claimer, mayBeSelf: true });
    return showTask(context, await write(context, task, { assigned_to: claimer, status: "in_progress" }));
  },
});
