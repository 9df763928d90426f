import type { Db } from "@/lib/store/store";
import type { TaskRow, WorkRow } from "@/lib/store/work";
import { announce } from "./announce";

export async function announceTask(db: Db, event: "task_created" | "task_completed", task: TaskRow): Promise<void> {
  const { id, title, created_by, assigned_to } = task;
  await announce(db, {
    event,
    about: assigned_to,
    facts: { task_id: id, title, created_by, assigned_to },
    cause: task,
  });
}

/** Keeps a task on the board in step with the work item that was queued for it. */
export async function followRun(db: Db, run: WorkRow): Promise<void> {
  const status = run.state === "running" ? "in_progress" : run.state === "done" ? "done" : "blocked";
  const task = await db
    .updateTable("tasks")
    .set({ status, result: run.output ?? undefined, updated_at: new Date().toISOString() })
    .where((where) => where.and({ id: run.source_id!, assigned_to: run.target }))
    .where("status", "not in", ["done", "cancelled"])
    .returningAll()
    .executeTakeFirst();
  if (task?.status === "done") await announceTask(db, "task_completed", task);
}
