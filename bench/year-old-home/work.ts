import type Database from "libsql";
import { AUTOPILOT_EVENTS } from "@/lib/policy/work";
import { DAY_MS, inserter, type Chance, type Route } from "./chance";

const [ITEMS, TASKS, SCHEDULES, RULES] = [1_000_000, 1_000_000, 5000, 50];
/** From this fraction of the year on, work may still be open. */
const RECENT = 0.995;
const SOURCES = {
  send_to_agent: 39,
  spawn_agent: 14,
  schedule: 24,
  plan: 4,
  task: 4,
  autopilot: 6,
  webhook: 4,
  dashboard: 3,
  bus: 1.8,
  a2a: 0.2,
};
const ENDINGS = { done: 92, failed: 4.5, cancelled: 2, refused: 1, interrupted: 0.5 };
const OPEN = { done: 60, queued: 38, running: 2 };
const REASONS: Record<string, string> = { failed: "timed_out", refused: "different_department" };
const SYSTEM_SENDERS: Record<string, string> = { webhook: "webhook", dashboard: "dashboard", a2a: "a2a-client" };
const LINEAGE = { depth: 1, by_autopilot: 0 };

/** What version 5 did not record: who made a task, a plan or a schedule, and who reassigned a task. */
export const ADD_MAKERS = [
  `update tasks set owner = 'account-' || (seq % 20), owner_name = 'person-' || (seq % 20) || '@example.org'
    where created_by = 'dashboard'`,
  "update tasks set assigned_by = created_by where seq % 40 = 0 and assigned_to is not null",
  "update schedules set owner = 'account-0', owner_name = 'person-0@example.org' where sender = 'cron'",
];

const brief = (order: number): string =>
  `Check order ${order} against the price list, and draft a reply to the customer.`;
const outcome = (order: number): string => `Order ${order} matches the price list. The reply is in drafts/${order}.md.`;

/** Gives their ids. */
export function writeTasks(db: Database.Database, chance: Chance): string[] {
  const insert = inserter(db, "tasks");
  return Array.from({ length: TASKS }, (_, index) => {
    const [id, at, { sender, target }] = [chance.uuid(), chance.time(index / TASKS), chance.route()];
    const drawn = chance.weighted(
      index / TASKS > RECENT
        ? { done: 40, todo: 40, in_progress: 15, blocked: 5, cancelled: 0 }
        : { done: 93, cancelled: 6, todo: 0.8, blocked: 0.2, in_progress: 0 },
    );
    const status = drawn === "in_progress" && chance.staysIdle(target) ? "todo" : drawn;
    const isOpen = (status === "todo" || status === "cancelled") && chance.next() < 0.2;
    insert({
      id,
      title: `Order ${index}`,
      description: brief(index),
      status,
      priority: chance.weighted({ medium: 70, high: 15, low: 12, urgent: 3 }),
      created_by: chance.next() < 0.03 ? "dashboard" : sender,
      assigned_to: isOpen ? null : target,
      result: status === "done" ? outcome(index) : null,
      ...LINEAGE,
      created_at: at,
      updated_at: at,
    });
    return id;
  });
}

type Origin = Route & { source_id?: string; step?: number; delegation_id?: string };

export function writeWork(db: Database.Database, chance: Chance, ids: { grants: string[]; tasks: string[] }): void {
  const [insert, insertPlan] = [inserter(db, "work"), inserter(db, "plans")];
  const [schedules, rules] = [writeSchedules(db, chance), writeRules(db, chance)];
  let written = 0;

  function stateFor(target: string): string {
    if (written / ITEMS < RECENT || chance.staysIdle(target)) return chance.weighted(ENDINGS);
    return chance.paused.includes(target) ? "queued" : chance.weighted(OPEN);
  }

  function add(source: string, origin: Origin, state = stateFor(origin.target)): void {
    const at = chance.time(written / ITEMS);
    const hasStarted = ["running", "done", "failed", "interrupted"].includes(state);
    const person = ["dashboard", "webhook", "a2a"].includes(source) ? chance.person() : undefined;
    insert({
      id: chance.uuid(),
      source,
      source_id: origin.source_id ?? null,
      step: origin.step ?? null,
      sender: origin.sender,
      target: origin.target,
      prompt: brief(written),
      ...LINEAGE,
      delegation_id: state === "done" ? (origin.delegation_id ?? null) : null,
      owner: person?.id ?? null,
      created_by: person?.name ?? null,
      state,
      attempt: Number(hasStarted),
      reason: REASONS[state] ?? null,
      output: state === "done" ? outcome(written) : null,
      exit_code: state === "done" ? 0 : null,
      created_at: at,
      started_at: hasStarted ? at : null,
      finished_at: ["pending", "queued", "running"].includes(state) ? null : at,
    });
    written++;
  }

  function addPlan(sender: string): void {
    const plan = {
      id: chance.uuid(),
      goal: brief(written),
      created_by: sender,
      created_at: chance.time(written / ITEMS),
    };
    const steps = Math.min(2 + chance.below(4), ITEMS - written);
    let state = "done";
    for (let step = 1; step <= steps; step++) {
      const route = chance.route(sender);
      const own = state === "done" ? stateFor(route.target) : state === "cancelled" ? state : "pending";
      add("plan", { ...route, source_id: plan.id, step }, own);
      if (state === "done") state = own;
    }
    const isRunning = state === "queued" || state === "running";
    insertPlan({
      ...plan,
      state: isRunning ? "running" : state === "done" || state === "cancelled" ? state : "stopped",
    });
  }

  while (written < ITEMS) {
    const [source, route] = [chance.weighted(SOURCES), chance.route()];
    const inStep = (list: string[]): string => list[Math.floor((written / ITEMS) * list.length)]!;
    if (source === "plan") addPlan(route.sender);
    else if (source === "schedule") add(source, chance.skewed(schedules), chance.weighted(ENDINGS));
    else if (source === "autopilot") add(source, chance.skewed(rules));
    else if (source === "task")
      add(source, { ...route, source_id: inStep(ids.tasks), delegation_id: inStep(ids.grants) }, "done");
    else add(source, { ...route, sender: SYSTEM_SENDERS[source] ?? route.sender });
  }
}

function writeSchedules(db: Database.Database, chance: Chance): Origin[] {
  const insert = inserter(db, "schedules");
  return Array.from({ length: SCHEDULES }, (_, index) => {
    const drawn = chance.route(chance.org.agents[chance.below(chance.org.agents.length)]!.id);
    const [id, route] = [chance.uuid(), index % 5 === 0 ? { ...drawn, sender: "cron" } : drawn];
    const next = new Date(chance.now + (2 + chance.below(5)) * DAY_MS);
    next.setUTCHours(9, index % 60, 0, 0);
    const timing = { cron: `${index % 60} 9 * * ${next.getUTCDay()}`, cron_timezone: "UTC" };
    const next_at = index % 10 === 9 ? null : next.toISOString();
    const name = `Weekly check ${index}`;
    insert({ id, name, ...timing, task: brief(index), ...route, ...LINEAGE, next_at, created_at: chance.time(0) });
    return { ...route, source_id: id };
  });
}

/** Each waits for one agent or one event, so that none fires on a benchmark's own work. */
function writeRules(db: Database.Database, chance: Chance): Origin[] {
  const insert = inserter(db, "autopilot_rules");
  return Array.from({ length: RULES }, (_, index) => {
    const [id, target, event] = [chance.uuid(), chance.agent(), AUTOPILOT_EVENTS[index % AUTOPILOT_EVENTS.length]];
    const filter = event === "webhook" ? `event-${index}` : chance.skewed(chance.paused);
    const rule = { name: `Rule ${index}`, event, filter, target, prompt: brief(index), enabled: Number(index % 7 > 0) };
    insert({ id, ...rule, created_at: chance.time(0) });
    return { sender: "autopilot", target, source_id: id };
  });
}
