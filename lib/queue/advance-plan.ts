import type { Instance } from "@/lib/core/instance";
import { confirmStageByPlan } from "@/lib/gate/mark-stage";
import { workRefusals } from "@/lib/gate/work-refusals";
import { OPEN_STATES, STOPPED_STATES, type PlanState } from "@/lib/policy/work";
import type { Db, Store } from "@/lib/store/store";
import type { PlanRow, WorkRow } from "@/lib/store/work";
import type { Happening } from "./announce";

function stepsOf(db: Db, plan: string | null): Promise<WorkRow[]> {
  return db.selectFrom("work").selectAll().where("source_id", "=", plan).orderBy("step").execute();
}

function stepOf(db: Db, plan: string | null, step: number): Promise<Pick<WorkRow, "state"> | undefined> {
  return db
    .selectFrom("work")
    .select("state")
    .where((where) => where.and({ source_id: plan, step }))
    .executeTakeFirst();
}

async function setState(db: Db, plan: string | null, state: PlanState): Promise<void> {
  await db.updateTable("plans").set({ state }).where("id", "=", plan).execute();
}

/** Moves a plan on after one of its steps has ended. */
export async function advancePlan(db: Db, ended: WorkRow): Promise<Happening | void> {
  const plan = ended.source_id;
  if (ended.state === "cancelled") return cancelFrom(db, ended);
  if (ended.state !== "done") return setState(db, plan, "stopped");
  const next = await db
    .updateTable("work")
    .set({ state: "queued" })
    .where((where) => where.and({ source_id: plan, step: ended.step! + 1, state: "pending" }))
    .executeTakeFirst();
  if (next.numUpdatedRows > 0) return;
  if (await stepOf(db, plan, ended.step! + 1)) return setState(db, plan, "cancelled");
  await setState(db, plan, "done");
  return { event: "plan_completed", about: ended.sender, facts: { plan_id: plan }, cause: ended };
}

async function cancelOpenSteps(db: Db, plan: string | null, first: number): Promise<void> {
  await db
    .updateTable("work")
    .set({ state: "cancelled", finished_at: new Date().toISOString() })
    .where("source_id", "=", plan)
    .where("step", ">=", first)
    .where("state", "in", OPEN_STATES)
    .execute();
}

/** Earlier steps go on, and the plan is cancelled once they are done. */
async function cancelFrom(db: Db, { source_id: plan, step }: WorkRow): Promise<void> {
  await cancelOpenSteps(db, plan, step!);
  const before = await stepOf(db, plan, step! - 1);
  if (!before || before.state === "done") await setState(db, plan, "cancelled");
}

export async function cancelSteps(db: Db, plan: string): Promise<void> {
  await cancelOpenSteps(db, plan, 1);
  await setState(db, plan, "cancelled");
}

/** Whether this is a step that cannot be tried again, since it or its plan was cancelled. */
export function hasEndedWithPlan(store: Store, item: Pick<WorkRow, "source" | "source_id" | "state">): boolean {
  if (item.source !== "plan" || !STOPPED_STATES.some((stopped) => stopped === item.state)) return false;
  const plan = store.statement("select state from plans where id = ?").get([item.source_id]) as Pick<PlanRow, "state">;
  return item.state === "cancelled" || plan.state === "cancelled";
}

/** Before a step is tried again. A cancelled plan or step stays cancelled. */
export async function resumePlan(db: Db, step: WorkRow): Promise<void> {
  if (step.state === "cancelled") throw workRefusals.wrong_state({ id: step.id, state: step.state });
  const { id, state } = await db
    .selectFrom("plans")
    .selectAll()
    .where("id", "=", step.source_id)
    .executeTakeFirstOrThrow();
  if (state !== "stopped") throw workRefusals.wrong_state({ id, state });
  await setState(db, id, "running");
}

/** A named step confirms the stage of that name in later steps' grants. The grant judges who did and who planned it. */
export async function confirmStages(instance: Instance, done: WorkRow): Promise<void> {
  if (done.name === null) return;
  for (const { state, delegation_id } of await stepsOf(instance.db, done.source_id)) {
    if (state === "pending" && delegation_id !== null)
      await confirmStageByPlan(instance, delegation_id, done.name, done.target, done.sender);
  }
}

/** What an agent is given to do. A plan's step comes with the goal, and with the result of the step before. */
export async function briefingFor(db: Db, item: WorkRow): Promise<string> {
  if (item.source !== "plan") return item.prompt;
  const { goal } = await db
    .selectFrom("plans")
    .select("goal")
    .where("id", "=", item.source_id)
    .executeTakeFirstOrThrow();
  const steps = await stepsOf(db, item.source_id);
  const earlier = steps[item.step! - 2]?.output;
  const place = `This is step ${item.step} of ${steps.length} in a plan. Its goal: ${goal}`;
  return [item.prompt, place, ...(earlier ? [`The result of the step before:\n${earlier}`] : [])].join("\n\n");
}
