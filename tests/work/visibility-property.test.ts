import fc from "fast-check";
import { expect, test } from "vitest";
import { isRefusal } from "@/lib/common/refusal";
import { statusOf } from "@/lib/operations/agent-tools/status";
import { claimTask } from "@/lib/operations/tasks/claim-task";
import * as work from "@/lib/operations";
import { takeFromInbox } from "@/lib/operations/work/inbox";
import { queueWork } from "@/lib/operations/work/queue-work";
import { agentActor, AUDITOR, managerOf } from "../support/context";
import { scene } from "./scene";

const IDS = ["a0", "a1", "a2", "a3", "a4"];
const ADMIN = { role: "admin", id: "admin", name: "admin@example.com" };
const MAKERS = [ADMIN, ...IDS.map(agentActor), ...IDS.map((id) => ({ ...managerOf(id), id: `manager of ${id}` }))];
const anyId = fc.constantFrom(...IDS);

const anyOrg = fc.record({
  agents: fc.tuple(
    ...IDS.map((id, index) =>
      fc.record({
        id: fc.constant(id),
        reports_to: fc.constantFrom(...IDS.slice(0, index), ""),
        department: fc.constantFrom("sales", "ops"),
      }),
    ),
  ),
  policy: fc.constantFrom("department", "hierarchy", "open"),
  pairs: fc.subarray([
    ["a1", "a4"],
    ["a2", "a3"],
  ]),
});
const anyAct = fc.record({
  kind: fc.constantFrom("send", "task", "offer", "plan", "schedule", "take"),
  actor: fc.constantFrom(...MAKERS),
  target: anyId,
  other: anyId,
});

/** The reply, or the code of the refusal. */
const outcome = (reply) => reply.catch((error) => (isRefusal(error) ? error.code : Promise.reject(error)));

/** Does each act for real, and notes who made what for whom. */
async function perform({ run, context }, acts) {
  const made = [];
  for (const { kind, actor, target, other } of acts) {
    const note = (type, id, to, more = {}) => made.push({ type, id, actor, to, ...more });
    const as = { ...context, actor };
    const act = {
      async send() {
        const channel = actor.role === "agent" ? "send_to_agent" : "dashboard";
        note("item", (await queueWork(as, channel, { target, prompt: "p" })).id, target);
      },
      task: async () =>
        note("task", (await run(work.createTask, { title: "t", assigned_to: target }, actor)).id, target),
      offer: async () => note("task", (await run(work.createTask, { title: "t", assigned_to: "" }, actor)).id, null),
      async plan() {
        const steps = [target, other].map((agent) => ({ description: "d", agent }));
        const plan = await run(work.createPlan, { goal: "g", steps }, actor);
        for (const [index, { agent }] of steps.entries()) note("item", plan.steps[index].id, agent, { plan: plan.id });
      },
      async schedule() {
        const input = { cron: "0 0 29 2 *", task: "t", agent_id: target };
        note("schedule", (await run(work.createSchedule, input, actor)).id, target);
      },
      async take() {
        const taken = await takeFromInbox({ ...context, actor: agentActor(target) });
        if (taken) made.find(({ id }) => id === taken.task_id).started = true;
      },
    };
    await outcome(act[kind]());
  }
  return made;
}

/** The rule as the manual words it, with nothing from lib/. */
function modelOf({ agents, policy, pairs }, viewer) {
  const row = (id) => agents.find((agent) => agent.id === id);
  const isUnder = (id, top) => Boolean(id) && (id === top || isUnder(row(id).reports_to, top));
  const mayHand = (from, to) =>
    policy === "open" ||
    isUnder(from, to) ||
    isUnder(to, from) ||
    (policy === "department" && row(from).department === row(to).department) ||
    pairs.some((pair) => pair.includes(from) && pair.includes(to));
  const made = ({ actor }) => actor.id === viewer.id || (actor.role === "agent" && isUnder(actor.agent, viewer.agent));

  function reads(record) {
    const { type, actor, to, started } = record;
    if (!viewer.agent) return true;
    const isIncoming = viewer.role === "agent" && to === viewer.agent && actor.id !== viewer.id;
    if (type === "item" && isIncoming) return started === true;
    if (made(record)) return true;
    if (to === null) return actor.role !== "agent" || mayHand(actor.agent, viewer.agent);
    return isUnder(to, viewer.agent);
  }
  return { reads, made };
}

const idsOf = (records) => [...new Set(records.map(({ id }) => id))].sort();
const total = ({ counts }) => Object.values(counts).reduce((sum, count) => sum + count);

async function expectReadsToAgree({ run, context }, org, made, viewer) {
  const readable = made.filter(modelOf(org, viewer).reads);
  const expected = (type) => idsOf(readable.filter((record) => record.type === type));
  const plansOf = (records) => idsOf(records.flatMap(({ plan }) => (plan ? [{ id: plan }] : [])));
  const list = (operation) => operation.run({ ...context, actor: viewer }, { limit: 200 });

  const [items, tasks, plans] = [await list(work.listWork), await list(work.listTasks), await list(work.listPlans)];
  expect([idsOf(items.items), total(items)]).toEqual([expected("item"), expected("item").length]);
  expect([idsOf(tasks.items), total(tasks)]).toEqual([expected("task"), expected("task").length]);
  expect(idsOf((await list(work.listSchedules)).items)).toEqual(expected("schedule"));
  expect(idsOf(plans.items)).toEqual(plansOf(readable));
  expect(idsOf(plans.items.flatMap(({ steps }) => steps))).toEqual(idsOf(readable.filter(({ plan }) => plan)));

  const singles = [
    ...made.filter(({ type }) => type !== "schedule").map((record) => [record, readable.includes(record)]),
    ...plansOf(made).map((id) => [{ type: "plan", id }, plansOf(readable).includes(id)]),
  ];
  const getters = { item: work.getWork, task: work.getTask, plan: work.getPlan };
  for (const [{ type, id }, reads] of singles) {
    const reading =
      viewer.role === "agent" ? statusOf({ ...context, actor: viewer }, id) : run(getters[type], { id }, viewer);
    const reply = await outcome(reading);
    expect(reply.id ?? reply).toBe(reads ? id : "not_found");
  }
}

const anyScene = [anyOrg, fc.array(anyAct, { minLength: 12, maxLength: 24, size: "max" })] as const;

test("lists, counts and single reads all give what the rule says", async () => {
  const seen = new Set();
  const property = fc.asyncProperty(...anyScene, async (org, acts) => {
    const home = scene(org);
    const made = await perform(home, acts);
    for (const viewer of [...MAKERS, AUDITOR]) {
      await expectReadsToAgree(home, org, made, viewer);
      for (const record of made) seen.add(`${record.to ? record.type : "open"} ${modelOf(org, viewer).reads(record)}`);
    }
  });
  await fc.assert(property, { numRuns: 15 });
  expect(seen.size, "each kind was both shown and hidden").toBe(8);
});

test("a manager cancels all that they made, and ends nothing that they cannot read", async () => {
  const managers = MAKERS.filter(({ role }) => role === "manager");
  const property = fc.asyncProperty(...anyScene, fc.constantFrom(...managers), async (org, acts, viewer) => {
    const home = scene(org);
    const made = await perform(home, acts);
    for (const { type, id } of made) {
      if (type === "item") await outcome(home.run(work.cancelWork, { id }, viewer));
      if (type === "task") await outcome(home.run(work.updateTask, { id, status: "cancelled" }, viewer));
      if (type === "schedule") await outcome(home.run(work.deleteSchedule, { id }, viewer));
    }
    const lists = await Promise.all([work.listWork, work.listTasks, work.listSchedules].map((all) => home.run(all)));
    const left = idsOf(lists.flatMap(({ items }) => items).filter((row) => (row.state ?? row.status) !== "cancelled"));
    const model = modelOf(org, viewer);
    expect(made.filter((record) => !model.reads(record) && !left.includes(record.id))).toEqual([]);
    expect(made.filter((record) => model.made(record) && left.includes(record.id))).toEqual([]);
  });
  await fc.assert(property, { numRuns: 25 });
});

test("an agent is offered exactly the open tasks that it can claim", async () => {
  const property = fc.asyncProperty(anyOrg, anyId, async (org, id) => {
    const { run } = scene(org);
    const offers = [];
    for (const maker of [ADMIN, ...IDS.map(agentActor)])
      offers.push(await run(work.createTask, { title: "t", assigned_to: "" }, maker));
    const offered = idsOf((await run(work.listTasks, {}, agentActor(id))).items);
    const claims = [];
    for (const offer of offers) claims.push(await outcome(run(claimTask, { id: offer.id }, agentActor(id))));
    expect(idsOf(claims.filter((claim) => claim.id))).toEqual(offered);
  });
  await fc.assert(property, { numRuns: 15 });
});
