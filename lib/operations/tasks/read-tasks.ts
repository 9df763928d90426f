import * as z from "zod";
import { operation, PEOPLE, type Context } from "@/lib/core/operation";
import { oneOrMore, paging } from "@/lib/core/paging";
import { refusals } from "@/lib/core/refusals";
import { resolveTarget } from "@/lib/policy/decide";
import { TASK_STATUSES } from "@/lib/policy/work";
import { agentId, byId } from "@/lib/queue/inputs";
import { COUNTED_TASKS } from "@/lib/store/migrations/lists";
import type { TaskRow } from "@/lib/store/work";
import { Selection, workVisibleTo, type VisibleWork } from "@/lib/visibility";
import { ALWAYS, both, is, NEVER, type Condition } from "@/lib/visibility/condition";

type Shown = "id" | "title" | "description" | "status" | "priority" | "result" | "delegation_id";

export type Task = Pick<TaskRow, Shown | "created_at" | "updated_at"> & {
  /** Null if hidden from the asker. */
  created_by: string | null;
  /** The person or token behind `dashboard`. */
  creator_name: string | null;
  /** "" if nobody has it, and null if that agent is hidden from the asker. */
  assigned_to: string | null;
  editable: boolean;
};

const UNDER_A_GRANT = "(This task is under a grant. Its description is given to the run that does it.)";

export function showTask(context: Context, row: TaskRow, visible: VisibleWork = workVisibleTo(context)): Task {
  const { id, title, status, priority, delegation_id, created_at, updated_at, created_by, assigned_to } = row;
  const withheld = visible.isOutsideGrant(row);
  return {
    id,
    title,
    description: withheld ? UNDER_A_GRANT : row.description,
    status,
    priority,
    result: withheld ? null : row.result,
    delegation_id,
    created_at,
    updated_at,
    created_by: visible.mask(created_by),
    creator_name: visible.personBehind(created_by, row),
    assigned_to: assigned_to === null ? "" : visible.mask(assigned_to),
    editable: !withheld && visible.mayChangeTask(row),
  };
}

export async function findVisibleTask(context: Context, id: string): Promise<TaskRow | undefined> {
  const task = await context.instance.db.selectFrom("tasks").selectAll().where("id", "=", id).executeTakeFirst();
  return task && workVisibleTo(context).tasks.holds(task) ? task : undefined;
}

export const getTask = operation({
  route: "GET /api/tasks/{id}",
  summary: "One task",
  roles: [...PEOPLE, "agent"],
  input: byId,
  async run(context, { id }) {
    const task = await findVisibleTask(context, id);
    if (!task) throw refusals.not_found({ id });
    return showTask(context, task);
  },
});

/** A hidden agent matches nothing, as a missing one does. */
function assignedTo({ instance }: Context, visible: VisibleWork, typed: string | undefined): Condition<"assigned_to"> {
  if (typed === undefined) return ALWAYS;
  if (typed === "") return is("assigned_to", null);
  const id = visible.mask(resolveTarget(instance.home.snapshot(), typed));
  return id === null ? NEVER : is("assigned_to", id);
}

export const listTasks = operation({
  route: "GET /api/tasks",
  summary: "The task board, newest first",
  roles: [...PEOPLE, "agent"],
  input: z.strictObject({
    status: oneOrMore(TASK_STATUSES).describe(`One or more of ${TASK_STATUSES.join(", ")}, with commas between`),
    assigned_to: agentId.optional().describe('An id, or "" for tasks that nobody has'),
    ...paging,
  }),
  async run(context, { status, assigned_to, ...page }) {
    const visible = workVisibleTo(context);
    const { db } = context.instance;
    const tasks = await Selection.of(db, COUNTED_TASKS, both(assignedTo(context, visible, assigned_to), visible.tasks));
    const { items, next } = await tasks.page(db.selectFrom("tasks").selectAll(), page, { states: status });
    return {
      items: items.map((row) => showTask(context, row, visible)),
      next,
      /** By status, whatever the `status` asked for. */
      counts: tasks.countEach(TASK_STATUSES),
    };
  },
});
