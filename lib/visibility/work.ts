import { sql, type RawBuilder, type SqlBool } from "kysely";
import { lazy } from "@/lib/common/collections";
import { boundAgent, type Actor } from "@/lib/core/actor";
import type { Context } from "@/lib/core/operation";
import type { Snapshot } from "@/lib/home/snapshot";
import { decide, isRelated, type World } from "@/lib/policy/decide";
import { UNFINISHED_STATUSES } from "@/lib/policy/work";
import type { Store } from "@/lib/store/store";
import type { Owner, PlanRow, ScheduleRow, TaskRow, WorkRow } from "@/lib/store/work";
import { agentsVisibleTo, isPublicSender } from "./agents";
import { ALWAYS, among, both, either, is, isNot, NEVER, oneOf, type Condition, type IdSet } from "./condition";

/** What one asker may read and change of work items, board tasks, plans and schedules. */
export type VisibleWork = {
  /** The condition for a query on the table of that name. */
  rowsOf(table: "work" | "plans" | "schedules"): RawBuilder<SqlBool>;
  items: Condition<"owner" | "sender" | "target" | "attempt" | "delegation_id" | "source">;
  tasks: Condition<"owner" | "created_by" | "assigned_to" | "assigned_by" | "status">;
  mayChangeItem(item: Pick<WorkRow, "owner" | "sender" | "target" | "source">): boolean;
  mayChangeTask(task: TaskRow): boolean;
  mayChangePlan(plan: PlanRow): boolean;
  mayChangeSchedule(schedule: ScheduleRow): boolean;
  /** Whether the task is the asker's own, or was made by an agent below it. */
  madeTask(task: TaskRow): boolean;
  /** Whether the asker is this granted task's assignee, but not in a run under that grant. */
  isOutsideGrant(task: TaskRow): boolean;
  /** The id, or null if the asker may not know of that agent. */
  mask(id: string): string | null;
  /** Who is behind a system sender. Agents are not told the names of people. */
  personBehind(sender: string, row: Owner): string | null;
};

/**
 * A manager or an agent reads what it made, what its own subtree sends or gets, and open tasks that it could claim.
 * Seeing an agent does not show that agent's work. A service reads what it sent.
 */
export function workVisibleTo({ instance, actor }: Context): VisibleWork {
  const snapshot = instance.home.snapshot();
  const viewer = boundAgent(actor);
  const subtree = subtreeOf(snapshot, viewer);
  const sees = lazy(() => agentsVisibleTo(actor, snapshot.forLists()));

  const made = <Column extends string>(sender: Column): Condition<Column | "owner"> =>
    either(among(sender, subtree), ownedBy(actor));
  const sentOrGot = either(among("target", subtree), made("sender"));
  const createdOrAssigned = either(among("assigned_to", subtree), made("created_by"));

  // Reading must not be a way round the gate or a grant: an agent gets another's words once they are let through.
  const forAnother = <Column extends string>(target: Column): Condition<Column> =>
    actor.role === "agent" ? isNot(target, actor.agent) : ALWAYS;
  const notIncoming = either(forAnother("target"), is("sender", viewer ?? null));
  const withinGrant = either(is("delegation_id", null), is("delegation_id", ("grant" in actor && actor.grant) || null));

  // What an agent does with a reply is not for whoever gave the answer to read.
  const ownWork = either(
    among("target", subtree),
    seesAllWork(actor) ? ALWAYS : both(made("sender"), isNot("source", "reply")),
  );
  const work = both(ownWork, either(notIncoming, both(isNot("attempt", 0), withinGrant)));
  const claimable = viewer === undefined ? NEVER : claimableBy(instance.store, snapshot, viewer, subtree);
  const tasks = either(createdOrAssigned, either(among("assigned_by", subtree), claimable));
  const rows = {
    work: work.toSql,
    // Each step is given the goal, so whoever reads a step reads its plan.
    plans: () => sql<SqlBool>`exists (select 1 from work where source_id = plans.id and ${work.toSql()})`,
    schedules: both(sentOrGot, either(notIncoming, withinGrant)).toSql,
  };
  const writes = actor.role !== "auditor";
  return {
    rowsOf: (table) => (work === ALWAYS ? ALWAYS.toSql() : rows[table]()),
    items: work,
    tasks,
    // Cancelling or retrying a step decides the steps after it, which only the plan's maker is sure to see.
    mayChangeItem: (item) => writes && (item.source === "plan" ? made("sender") : sentOrGot).holds(item),
    mayChangeTask: (task) => writes && createdOrAssigned.holds(task),
    mayChangePlan: (plan) => writes && made("created_by").holds(plan),
    mayChangeSchedule: (schedule) => writes && made("sender").holds(schedule),
    madeTask: made("created_by").holds,
    isOutsideGrant: (task) => !either(forAnother("assigned_to"), withinGrant).holds(task),
    mask: (id) => (viewer === undefined || isPublicSender(id) || sees()(id) ? id : null),
    personBehind: (sender, { owner_name }) => (actor.role !== "agent" && isPublicSender(sender) ? owner_name : null),
  };
}

/** The work, or the schedules, that an agent sent or got. */
export function workOf(agent: string): Condition<"sender" | "target"> {
  return either(is("target", agent), is("sender", agent));
}

function seesAllWork({ role }: Actor): boolean {
  return role === "admin" || role === "auditor";
}

function ownedBy(actor: Actor): Condition<"owner"> {
  if (seesAllWork(actor)) return ALWAYS;
  return actor.role === "manager" || actor.role === "service" ? is("owner", actor.id) : NEVER;
}

function subtreeOf({ org }: Snapshot, top: string | undefined): IdSet {
  const members = (): string[] => (top === undefined ? [] : [top, ...(org?.below(top) ?? [])]);
  // A hand-written row named `dashboard` must not give its manager all that people send.
  const ids = lazy(() => new Set(members().filter((id) => !isPublicSender(id))));
  return { has: (id) => ids().has(id), list: () => [...ids()] };
}

const OFFERING = `select distinct created_by from task_counts
  where assigned_to is null and status in (select value from json_each(?))`;

/**
 * A claim is a hand-over from the task's creator, so it is the decision that says who is offered a task.
 * The subtree's own tasks are left out, since they are read anyway.
 */
function claimableBy(
  store: Store,
  snapshot: Snapshot,
  claimer: string,
  subtree: IdSet,
): Condition<"assigned_to" | "status" | "created_by"> {
  // A decision reads both agents' files. This world reads none, and denies only what the real one would.
  const allActive: World = {
    rules: snapshot.rules,
    org: snapshot.org,
    standingOf: () => "active",
    permissionsOf: () => ({}),
    forbids: () => null,
    mainAgent: () => undefined,
  };
  const has = (creator: string): boolean =>
    !subtree.has(creator) && isRelated(allActive, creator, claimer) && decide(snapshot, creator, claimer).allowed;
  const offering = (): Pick<TaskRow, "created_by">[] =>
    store.statement(OFFERING).all([JSON.stringify(UNFINISHED_STATUSES)]) as never;
  const list = lazy(() => offering().flatMap(({ created_by }) => (has(created_by) ? [created_by] : [])));
  const onOffer = both(is("assigned_to", null), oneOf("status", UNFINISHED_STATUSES));
  return both(onOffer, among("created_by", { has, list }));
}
