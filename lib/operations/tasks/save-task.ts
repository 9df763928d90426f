import { sql, type Updateable } from "kysely";
import type { Refusal } from "@/lib/common/refusal";
import type { Context } from "@/lib/core/operation";
import { refusals } from "@/lib/core/refusals";
import { refuse, senderOf, type Pass } from "@/lib/gate/hand-over";
import { lineageOf, noteWork } from "@/lib/gate/lineage";
import { objectionIn, objectionOf } from "@/lib/gate/objection";
import { workRefusals } from "@/lib/gate/work-refusals";
import { decide } from "@/lib/policy/decide";
import { announcing } from "@/lib/queue/announce";
import { taskEvent } from "@/lib/queue/follow-run";
import { ownerOf } from "@/lib/queue/owner";
import type { Tables } from "@/lib/store/tables";
import type { TaskRow } from "@/lib/store/work";
import { workVisibleTo } from "@/lib/visibility";
import { queueRunIfGranted } from "./create-task";
import { findVisibleTask } from "./read-tasks";

// What updating and claiming a task share.

export async function taskById({ instance }: Context, id: string): Promise<TaskRow> {
  const task = await instance.db.selectFrom("tasks").selectAll().where("id", "=", id).executeTakeFirst();
  if (!task) throw refusals.not_found({ id });
  return task;
}

/** Logs a try at another's task. One that is hidden from the caller reads as missing. */
export async function turnAway(context: Context, path: string, task: TaskRow, refusal: Refusal): Promise<never> {
  const [caller, other] = [senderOf(context), task.assigned_to ?? task.created_by];
  const [sender, target] = path === "tasks_claim" && task.assigned_to === null ? [other, caller] : [caller, other];
  const decision = decide(context.instance.home.snapshot(), sender, target, { mayBeSelf: true });
  const told = (await findVisibleTask(context, task.id)) ? refusal : refusals.not_found({ id: task.id });
  return refuse(context, path, decision, { ...(objectionIn(decision) ?? objectionOf(refusal)), refusal: told });
}

/** Only an update reopens a task, so a late completion cannot undo a cancellation or replace a result. */
export function requireUnfinished({ id, status }: TaskRow): void {
  if (status === "done" || status === "cancelled") throw workRefusals.wrong_state({ id, state: status });
}

/** Writes only if the task still has the assignee and the status that were judged, so two claims cannot both win. */
export function saveTask(
  context: Context,
  task: TaskRow,
  changes: Updateable<Tables["tasks"]>,
  pass?: Pass,
): Promise<TaskRow> {
  const ownRun = (context.actor.role === "agent" && context.actor.work) || "";
  // An agent that starts on a task turns to it, and leaves its last work behind.
  const starts = task.status === "todo" && changes.status === "in_progress";
  const by_autopilot = task.by_autopilot | (starts && !pass ? 0 : lineageOf(context).by_autopilot);
  // The assignee's run is the task itself. The run of an agent that had it before may be hidden from the caller.
  const mayEnd = sql<boolean>`(target is ${task.assigned_to} or ${workVisibleTo(context).rowsOf("work")})`;
  return announcing(context.instance, async (db, announce) => {
    const now = new Date().toISOString();
    const saved = await db
      .updateTable("tasks")
      .set({ ...changes, by_autopilot, updated_at: now })
      .where((where) => where.and({ id: task.id, status: task.status }))
      .where(sql<boolean>`assigned_to is ${task.assigned_to}`)
      .returningAll()
      .executeTakeFirst();
    if (!saved) throw workRefusals.task_changed({ id: task.id });
    if (saved.assigned_to === senderOf(context))
      await noteWork(db, context.actor, { ...saved, by_autopilot: task.by_autopilot }, { starts });
    const withdrawn = saved.assigned_to !== task.assigned_to || saved.status === "cancelled";
    if (withdrawn || saved.status === "done" || pass) {
      await db
        .updateTable("work")
        .set({ state: "cancelled", finished_at: now })
        .where("source_id", "=", task.id)
        // A run that passes its own task on is left to finish.
        .where("id", "!=", ownRun)
        .where(mayEnd)
        .where("state", "in", withdrawn ? ["queued", "running"] : ["queued"])
        .execute();
    }
    if (pass) await queueRunIfGranted(context.instance, db, saved, pass, ownerOf(context));
    if (saved.status === "done" && task.status !== "done") await announce(taskEvent("task_completed", saved));
    return saved;
  });
}
