import * as z from "zod";
import { resolveTarget } from "@/lib/policy/decide";
import { TASK_STATUSES } from "@/lib/policy/work";
import type { TaskRow } from "@/lib/store/work";
import { operation, PEOPLE, type Context } from "../../operation";
import { refusals } from "../../refusals";
import { agentId, byId } from "../inputs";
import { countBy, oneOrMore, paging, readPage } from "../lists";
import { oversees, workSightOf, type WorkSight } from "../../visibility/work";

export type Task = Omit<TaskRow, "seq" | "depth" | "by_autopilot" | "created_by" | "assigned_to"> & {
  /** Null if hidden from the asker. */
  created_by: string | null;
  /** "" if nobody has it, and null if that agent is hidden from the asker. */
  assigned_to: string | null;
  editable: boolean;
};

const UNDER_A_GRANT = "(This task is under a grant. Its description is given to the run that does it.)";

/** Whether the caller is this granted task's assignee, but not in a run under that grant. */
export function isOutsideItsGrant({ actor }: Context, task: TaskRow): boolean {
  const isAssignee = actor.role === "agent" && actor.agent === task.assigned_to;
  return isAssignee && task.delegation_id !== null && task.delegation_id !== actor.grant;
}

export function showTask(context: Context, row: TaskRow, sight: Pick<WorkSight, "mask"> = workSightOf(context)): Task {
  const { seq: _seq, depth: _depth, by_autopilot: _cause, created_by, assigned_to, ...task } = row;
  return {
    ...task,
    description: isOutsideItsGrant(context, row) ? UNDER_A_GRANT : task.description,
    created_by: sight.mask(created_by),
    assigned_to: assigned_to === null ? "" : sight.mask(assigned_to),
    editable: oversees(context, created_by, assigned_to),
  };
}

export function findVisibleTask(context: Context, id: string): Promise<TaskRow | undefined> {
  const visible = workSightOf(context).where("created_by", "assigned_to");
  return context.runtime.db.selectFrom("tasks").selectAll().where("id", "=", id).where(visible).executeTakeFirst();
}

export const getTask = operation({
  summary: "One task",
  roles: [...PEOPLE, "agent"],
  input: byId,
  async run(context, { id }) {
    const task = await findVisibleTask(context, id);
    if (!task) throw refusals.not_found({ id });
    return showTask(context, task);
  },
});

export const listTasks = operation({
  summary: "The task board, newest first",
  roles: [...PEOPLE, "agent"],
  input: z.strictObject({
    status: oneOrMore(TASK_STATUSES).describe(`One or more of ${TASK_STATUSES.join(", ")}, with commas between`),
    assigned_to: agentId.optional().describe('An id, or "" for tasks that nobody has'),
    ...paging,
  }),
  async run(context, { status, assigned_to, ...page }) {
    const sight = workSightOf(context);
    let matching = context.runtime.db.selectFrom("tasks").selectAll().where(sight.where("created_by", "assigned_to"));
    if (assigned_to === "") matching = matching.where("assigned_to", "is", null);
    else if (assigned_to)
      matching = matching.where(
        "assigned_to",
        "=",
        sight.mask(resolveTarget(context.runtime.home.snapshot(), assigned_to)),
      );
    const counts = await countBy(matching, "status", TASK_STATUSES);
    const { items, next } = await readPage(status ? matching.where("status", "in", status) : matching, page);
    return {
      items: items.map((row) => showTask(context, row, sight)),
      next,
      /** By status, whatever the `status` asked for. */
      counts,
    };
  },
});
