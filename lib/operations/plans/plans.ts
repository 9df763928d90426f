import { randomUUID } from "node:crypto";
import { sql, type RawBuilder, type SqlBool } from "kysely";
import * as z from "zod";
import { auditEvent } from "@/lib/audit/event";
import { groupBy } from "@/lib/common/collections";
import { operation, PEOPLE, type Context } from "@/lib/core/operation";
import { oneOrMore, paging, readPage, type Page, type Paging } from "@/lib/core/paging";
import { refusals } from "@/lib/core/refusals";
import { handOver, senderOf, targetOf } from "@/lib/gate/hand-over";
import { workRefusals } from "@/lib/gate/work-refusals";
import { briefWork } from "@/lib/operations/work/read-work";
import { showWork, type WorkItem } from "@/lib/operations/work/show-work";
import { PLAN_STATES, WORK_LIMITS } from "@/lib/policy/work";
import { cancelSteps } from "@/lib/queue/advance-plan";
import { admit } from "@/lib/queue/allowance";
import { agentId, byId, grantId, prompt, title } from "@/lib/queue/inputs";
import { ownerOf } from "@/lib/queue/owner";
import { COUNTED_WORK } from "@/lib/store/migrations/lists";
import type { Db } from "@/lib/store/store";
import type { Owner, PlanRow } from "@/lib/store/work";
import { Selection, workVisibleTo, type VisibleWork } from "@/lib/visibility";
import { ALWAYS, is } from "@/lib/visibility/condition";

export type Plan = Omit<PlanRow, "seq" | "created_by" | keyof Owner> & {
  /** Null if hidden from the asker. */
  created_by: string | null;
  /** The person or token behind `dashboard`. */
  creator_name: string | null;
  /** Those that the asker may see, in order. */
  steps: WorkItem[];
  editable: boolean;
};

type Filter = Paging & { id?: string; state?: PlanRow["state"][] };

const FEW_STEPS = 3000;

/** Someone who reads few steps gets to the plans from those. For anyone else a page is soon filled from the newest. */
async function listable(db: Db, visible: VisibleWork): Promise<RawBuilder<SqlBool>> {
  if (visible.items === ALWAYS || !Selection.supports(COUNTED_WORK, visible.items)) return visible.rowsOf("plans");
  const steps = await Selection.of(db, COUNTED_WORK, visible.items, is("source", "plan"));
  if (steps.count() > FEW_STEPS) return visible.rowsOf("plans");
  return sql`seq in (select seq from plans where id in (select source_id from work where seq in ${steps.rowids()}))`;
}

async function findPlans(context: Context, { id, state, ...page }: Filter): Promise<Page<Plan>> {
  const { db } = context.instance;
  const visible = workVisibleTo(context);
  let query = db.selectFrom("plans").selectAll();
  query = id ? query.where("id", "=", id).where(visible.rowsOf("plans")) : query.where(await listable(db, visible));
  if (state) query = query.where("state", "in", state);
  const { items: rows, next } = await readPage(query, page);
  const ids = rows.map((plan) => plan.id);
  const steps = await briefWork(db)
    .where("source_id", "in", ids)
    .where(visible.rowsOf("work"))
    .orderBy("step")
    .execute();
  const byPlan = groupBy(steps, (step) => step.source_id);
  const items = rows.map((plan) => ({
    id: plan.id,
    goal: plan.goal,
    state: plan.state,
    created_at: plan.created_at,
    created_by: visible.mask(plan.created_by),
    creator_name: visible.personBehind(plan.created_by, plan),
    steps: byPlan.get(plan.id)!.map((step) => showWork(context, visible, step)),
    editable: visible.mayChangePlan(plan),
  }));
  return { items, next };
}

export async function visiblePlan(context: Context, id: string): Promise<Plan> {
  const [plan] = (await findPlans(context, { id, limit: 1 })).items;
  if (!plan) throw refusals.not_found({ id });
  return plan;
}

export const listPlans = operation({
  route: "GET /api/plans",
  summary: "Plans with their steps, newest first",
  roles: PEOPLE,
  input: z.strictObject({ state: oneOrMore(PLAN_STATES), ...paging }),
  run: findPlans,
});

export const getPlan = operation({
  route: "GET /api/plans/{id}",
  summary: "One plan with its steps",
  roles: PEOPLE,
  input: byId,
  run: (context, { id }) => visiblePlan(context, id),
});

const stepInput = z.strictObject({
  description: prompt,
  agent: agentId.optional().describe("Who does this step; you, if left out"),
  name: title.optional().describe("Completing the step confirms the grant stage of this name for later steps"),
  delegation_id: grantId,
});

export const createPlan = operation({
  route: "POST /api/plans",
  summary: "Start a plan, whose steps run one after another. Every step is decided now, and again before it starts",
  roles: ["admin", "manager", "agent"],
  status: 201,
  input: z.strictObject({ goal: prompt, steps: z.array(stepInput).min(1).max(WORK_LIMITS.planSteps) }),
  async run(context, { goal, steps }) {
    const [id, sender, owner] = [randomUUID(), senderOf(context), ownerOf(context)];
    const requests = steps.map(({ agent, delegation_id }) => ({
      sender,
      target: targetOf(context, agent),
      grant: delegation_id,
      mayBeSelf: true,
    }));
    await handOver(context, "create_task", requests, (passes) =>
      context.instance.db.transaction().execute(async (db) => {
        const plan = { id, goal, created_by: sender, ...owner, created_at: new Date().toISOString() };
        await db
          .insertInto("plans")
          .values({ ...plan, state: "running" })
          .execute();
        for (const [index, { description, name }] of steps.entries()) {
          const place = {
            source: "plan",
            source_id: id,
            step: index + 1,
            state: index === 0 ? "queued" : "pending",
          } as const;
          await admit(context.instance, db, { ...passes[index]!, ...place, ...owner, name, prompt: description });
        }
      }),
    );
    return visiblePlan(context, id);
  },
});

export const cancelPlan = operation({
  route: "POST /api/plans/{id}/cancel",
  summary: "Cancel a plan: its running step is stopped, and no other starts",
  roles: ["admin", "manager"],
  input: byId,
  async run(context, { id }) {
    const { state, editable, steps } = await visiblePlan(context, id);
    if (!editable) throw workRefusals.not_its_creator({ id });
    if (state === "done" || state === "cancelled") throw workRefusals.wrong_state({ id, state });
    await context.instance.db.transaction().execute((db) => cancelSteps(db, id));
    await auditEvent(context, {
      type: "plan_cancelled",
      touched: [...new Set(steps.flatMap(({ target }) => target ?? []))],
      details: { id },
    });
    return visiblePlan(context, id);
  },
});
