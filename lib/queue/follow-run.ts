import type { TaskStatus, WorkState } from "@/lib/policy/work";
import type { Db } from "@/lib/store/store";
import type { TaskRow, WorkRow } from "@/lib/store/work";
import type { Happening } from "./announce";

export function taskEvent(event: "task_created" | "task_completed", task: TaskRow): Happening {
  const { id, title, created_by, assigned_to } = task;
  return { event, about: assigned_to, facts: { task_id: id, title, created_by, assigned_to }, cause: task };
}

const STATUS_WHILE: Partial<Record<WorkState, TaskStatus>> = { queued: "todo", running: "in_progress", done: "done" };

/** Keeps a task on the board in step with the work item that was queued for it. */
export async function followRun(db: Db, run: WorkRow): Promise<Happening | undefined> {
  const status = STATUS_WHILE[run.state] ?? "blocked";
  const task = await db
    .updateTable("tasks")
    .set({ status, result: run.output ?? undefined, updated_at: new Date().toISOString() })
    .where((where) => where.and({ id: run.source_id!, assigned_to: run.target }))
    .where("status", "not in", ["done", "cancelled"])
    .returningAll()
    .executeTakeFirst();
  return task?.status === "done" ? taskEvent("task_completed", task) : undefined;
}
