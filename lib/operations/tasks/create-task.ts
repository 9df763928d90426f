import { randomUUID } from "node:crypto";
import * as z from "zod";
import type { Instance } from "@/lib/core/instance";
import { operation, type Context } from "@/lib/core/operation";
import { handOver, senderOf, targetOf, type Pass } from "@/lib/gate/hand-over";
import { copyLineage, lineageOf } from "@/lib/gate/lineage";
import { workRefusals } from "@/lib/gate/work-refusals";
import { PRIORITIES } from "@/lib/policy/work";
import { admit } from "@/lib/queue/allowance";
import { announcing } from "@/lib/queue/announce";
import { taskEvent } from "@/lib/queue/follow-run";
import { agentId, grantId, text, title } from "@/lib/queue/inputs";
import { ownerOf } from "@/lib/queue/owner";
import type { Db } from "@/lib/store/store";
import type { Lineage, Owner, TaskRow } from "@/lib/store/work";
import { workVisibleTo } from "@/lib/visibility";
import { showTask } from "./read-tasks";

/** A task under a grant cannot be claimed from the board, so a run is queued for it. */
export async function queueRunIfGranted(
  instance: Instance,
  db: Db,
  task: TaskRow,
  pass: Pass,
  owner: Owner,
): Promise<void> {
  if (pass.delegation_id === null || pass.sender === pass.target) return;
  const prompt = `${task.title}\n\n${task.description}`.trimEnd();
  await admit(instance, db, { ...pass, ...owner, source: "task", source_id: task.id, name: task.title, prompt });
}

/** An open task goes to whoever claims it, so neither a manager's reach nor a grant could bound it. */
export function requireMayLeaveOpen(context: Context, grant: string | undefined): void {
  if (context.actor.role === "manager") throw workRefusals.assignee_required();
  if (grant ?? lineageOf(context).delegation_id) throw workRefusals.grant_required();
}

export const createTask = operation({
  route: "POST /api/tasks",
  summary: "Put a task on the board. Assigning it to another is decided",
  roles: ["admin", "manager", "agent"],
  status: 201,
  input: z.strictObject({
    title,
    description: text.default(""),
    assigned_to: agentId.optional().describe('You, if left out; "" for anyone you may delegate to, to claim'),
    priority: z.enum(PRIORITIES).default("medium"),
    delegation_id: grantId,
  }),
  async run(context, { assigned_to, delegation_id: grant, ...fields }) {
    const sender = senderOf(context);
    const target = targetOf(context, assigned_to);
    const owner = ownerOf(context);
    const store = (lineage: Lineage, pass?: Pass): Promise<TaskRow> =>
      announcing(context.instance, async (db, announce) => {
        const now = new Date().toISOString();
        const parties = { created_by: sender, assigned_to: pass?.target ?? null, assigned_by: null, ...owner };
        const row = { id: randomUUID(), ...fields, ...parties, ...copyLineage(lineage), result: null };
        const task = { ...row, status: "todo", created_at: now, updated_at: now } as const;
        const { insertId } = await db.insertInto("tasks").values(task).executeTakeFirstOrThrow();
        const stored = { ...task, seq: Number(insertId) };
        if (pass) await queueRunIfGranted(context.instance, db, stored, pass, owner);
        await announce(taskEvent("task_created", stored));
        return stored;
      });

    let task: TaskRow;
    if (target !== "") {
      const request = { sender, target, grant, mayBeSelf: true };
      task = await handOver(context, "tasks_create", [request], ([pass]) => store(pass!, pass));
    } else {
      requireMayLeaveOpen(context, grant);
      task = await store(lineageOf(context));
    }
    // The gate has shown that the caller sees both parties.
    return showTask(context, task, { ...workVisibleTo(context), mask: (id) => id });
  },
});
