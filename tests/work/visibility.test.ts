import { expect, test } from "vitest";
import { fireSchedules } from "@/lib/dispatch/fire-schedules";
import { FILES } from "@/lib/files/paths";
import { complete, statusOf } from "@/lib/operations/agent-tools/status";
import { createGrant } from "@/lib/operations/grants";
import { claimTask } from "@/lib/operations/tasks/claim-task";
import * as work from "@/lib/operations";
import { takeFromInbox } from "@/lib/operations/work/inbox";
import { begin, workById } from "@/lib/queue/begin";
import { agentActor, managerOf } from "../support/context";
import { read, write } from "../support/home";
import { SMALL_ORG } from "../support/org";
import { PAIRED, scene } from "./scene";

const SALES = { ...managerOf("sales-lead"), id: "sales", name: "sales@example.com" };
const OPS = { ...managerOf("ops-lead"), id: "ops", name: "ops@example.com" };
const [ANN, BOB] = [agentActor("ann"), agentActor("bob")];
const NOT_FOUND = { code: "not_found" };
const YEARLY = "0 0 1 1 *";

const planFor = (...agents) => ({ goal: "Launch", steps: agents.map((agent) => ({ description: "Do", agent })) });

function office(org = SMALL_ORG) {
  const home = scene(org);
  const as = (actor) => ({ ...home.context, actor });
  return {
    ...home,
    mcp: home.as,
    as,
    async finish(agent, failed = false) {
      const context = as(agentActor(agent));
      await complete(context, (await takeFromInbox(context)).task_id, `by ${agent}`, failed);
    },
    async states(id) {
      const { state, steps } = await home.run(work.getPlan, { id });
      return `${state}: ${steps.map((step) => step.state).join(" ")}`;
    },
    async grant(delegator, delegate) {
      const terms = {
        actions: ["documents.read"],
        resource_scope: { type: "Docs", id: "A" },
        expires: "2999-01-01T00:00Z",
      };
      return (await home.run(createGrant, { delegator, delegate, ...terms })).delegation_id;
    },
  };
}

test("what the admin or another team's manager gives the top agent is hidden from the teams below", async () => {
  const { run, mcp, context } = office();
  await run(work.createSchedule, { cron: YEARLY, task: "Secret", agent_id: "ceo" });
  const ids = [];
  for (const maker of [context.actor, OPS]) {
    ids.push((await run(work.createTask, { title: "Secret", assigned_to: "ceo" }, maker)).id);
    ids.push((await run(work.assignWork, { prompt: "Secret", agent_id: "ceo" }, maker)).id);
    ids.push((await run(work.createPlan, planFor("ceo"), maker)).id);
  }
  for (const list of [work.listTasks, work.listWork, work.listPlans, work.listSchedules])
    expect((await run(list, {}, SALES)).items).toEqual([]);
  const ann = await mcp("ann");
  expect((await ann.call("tasks_list")).value).toMatchObject({ items: [], counts: { todo: 0 } });
  expect((await ann.call("schedules_list")).value.items).toEqual([]);
  for (const task_id of ids) expect((await ann.call("task_status", { task_id })).text).toContain("not found");
  expect((await run(work.listTasks, {}, OPS)).items).toMatchObject([{ creator_name: OPS.name }]);
});

test("a row named like a system sender gives its manager nothing", async () => {
  const { run } = office({ agents: [...SMALL_ORG.agents, { id: "dashboard", reports_to: "sales-lead" }] });
  await run(work.assignWork, { prompt: "Secret", agent_id: "cho" });
  expect((await run(work.listWork, {}, SALES)).items).toEqual([]);
});

test("a manager is the creator of their plan, and of their task and work for their boss", async () => {
  const { run, as } = office();
  const mine = { created_by: "dashboard", creator_name: SALES.name, editable: true };
  const task = await run(work.createTask, { title: "Approve", assigned_to: "ceo" }, SALES);
  const plan = await run(work.createPlan, planFor("ann", "ceo"), SALES);
  const item = await run(work.assignWork, { prompt: "Read", agent_id: "ceo" }, SALES);
  expect([task, plan]).toMatchObject([mine, mine]);
  expect(await statusOf(as(agentActor("ceo")), task.id)).toMatchObject({ creator_name: null });
  const colleague = { ...SALES, id: "another person" };
  await expect(run(work.cancelPlan, { id: plan.id }, colleague)).rejects.toMatchObject({ code: "not_its_creator" });

  expect(await run(work.updateTask, { id: task.id, title: "Sign" }, SALES)).toMatchObject({ title: "Sign", ...mine });
  expect(await run(work.cancelPlan, { id: plan.id }, SALES)).toMatchObject({ state: "cancelled" });
  expect(await run(work.cancelWork, { id: item.id }, SALES)).toMatchObject({ state: "cancelled" });
  expect(await run(work.retryWork, { id: item.id }, SALES)).toMatchObject({ state: "queued" });
});

test("a creator can cancel a task whose assignee is out of reach by now, and learns no name", async () => {
  const { run, revoke } = office(PAIRED);
  const { id } = await run(work.createTask, { title: "Ship", assigned_to: "cho" }, ANN);
  revoke();
  await expect(run(work.updateTask, { id, status: "cancelled", title: "Do this" }, ANN)).rejects.toMatchObject({
    code: "assignee_out_of_reach",
  });
  const cancelled = await run(work.updateTask, { id, status: "cancelled" }, ANN);
  expect(cancelled).toMatchObject({ status: "cancelled", assigned_to: null });
});

test("a plan's step does not name the hidden agent that made it", async () => {
  const { run, revoke } = office(PAIRED);
  await run(work.createPlan, planFor("cho"), ANN);
  revoke();
  const { items } = await run(work.listPlans, {}, OPS);
  expect(items).toHaveLength(1);
  expect(JSON.stringify(items)).not.toContain('"ann"');
});

test("an agent that passes a task on can follow it", async () => {
  const { run } = office();
  const { id } = await run(work.createTask, { title: "Quote", assigned_to: "ann" });
  await run(work.updateTask, { id, assigned_to: "bob" }, ANN);
  expect(await run(work.getTask, { id }, ANN)).toMatchObject({ assigned_to: "bob", editable: false });
});

test("an open task leaves the board of those who could have claimed it once it ends", async () => {
  const { run } = office();
  const { id } = await run(work.createTask, { title: "Anyone" });
  expect(await run(work.getTask, { id }, ANN)).toMatchObject({ editable: false });
  await run(work.updateTask, { id, status: "done", result: "Secret" });
  await expect(run(work.getTask, { id }, ANN)).rejects.toMatchObject(NOT_FOUND);
});

test("an open task is not offered where a forbid or its creator's permissions would refuse the claim", async () => {
  const { run, dir } = office();
  await run(work.createTask, { title: "Open", assigned_to: "" }, ANN);
  const offered = async (agent) => (await run(work.listTasks, {}, agentActor(agent))).counts.todo;
  expect([await offered("bob"), await offered("intern")]).toEqual([1, 1]);
  write(dir, FILES.policies, 'forbid(principal, action == Action::"delegate", resource == Agent::"bob");');
  expect([await offered("bob"), await offered("intern")]).toEqual([0, 1]);
  const settings = "agents/ann/agent.toml";
  write(dir, settings, `${read(dir, settings)}\n[permissions]\ncan_send_cross_agent = false\n`);
  expect(await offered("intern")).toBe(0);
});

test("a refused claim reads as a missing task, and is logged with the decision's reason", async () => {
  const { run, toolCalls } = office({ ...SMALL_ORG, policy: "hierarchy" });
  const { id } = await run(work.createTask, { title: "Open", assigned_to: "" }, ANN);
  await expect(run(claimTask, { id }, BOB)).rejects.toMatchObject(NOT_FOUND);
  expect(toolCalls()).toMatchObject([{ params_summary: "tasks_claim: ann -> bob", reason: "no_hierarchy_relation" }]);
});

test("a task under a grant is read by its run, its creator and those above, and by no peer", async () => {
  const { run, grant, settings, dispatch } = office();
  const delegation_id = await grant("sales-lead", "bob");
  const task = { title: "Sum up", description: "the contract", assigned_to: "bob", delegation_id };
  const { id } = await run(work.createTask, task, agentActor("sales-lead"));
  settings({ runner: ["cat"] });
  await dispatch();
  const whole = { description: "the contract", result: expect.stringContaining("the contract") };
  for (const reader of [{ ...BOB, grant: delegation_id }, agentActor("sales-lead"), agentActor("ceo"), SALES])
    expect(await run(work.getTask, { id }, reader)).toMatchObject(whole);
  expect(JSON.stringify(await run(work.getTask, { id }, BOB))).not.toContain("the contract");
  for (const peer of [ANN, managerOf("ann")])
    await expect(run(work.getTask, { id }, peer)).rejects.toMatchObject(NOT_FOUND);
});

test("a step or a schedule under a grant is neither read nor completed outside its run", async () => {
  const { run, as, grant, instance } = office();
  const delegation_id = await grant("ann", "bob");
  const steps = [{ description: "the contract", agent: "bob", delegation_id }];
  const plan = await run(work.createPlan, { goal: "the deal", steps }, ANN);
  await run(work.createSchedule, { cron: YEARLY, task: "the contract", agent_id: "bob", delegation_id }, ANN);
  const step = await begin(instance.db, await workById(instance.db, plan.steps[0].id), "a dispatcher");
  for (const id of [plan.id, step.id]) await expect(statusOf(as(BOB), id)).rejects.toMatchObject(NOT_FOUND);
  await expect(complete(as(BOB), step.id, "Forged", false)).rejects.toMatchObject(NOT_FOUND);
  expect((await run(work.listSchedules, {}, BOB)).items).toEqual([]);
  expect(await statusOf(as({ ...BOB, grant: delegation_id }), plan.id)).toMatchObject({ goal: "the deal" });
});

test("a schedule's last firing is shown to its target only once it has been let through", async () => {
  const { run, instance, finish } = office();
  await run(work.createSchedule, { cron: YEARLY, task: "Report", agent_id: "bob" }, ANN);
  await instance.db.updateTable("schedules").set({ next_at: "2020-01-01T00:00:00.000Z" }).execute();
  await fireSchedules(instance).next();
  const last = async (actor) => (await run(work.listSchedules, {}, actor)).items[0].last?.state;
  expect([await last(ANN), await last(BOB)]).toEqual(["queued", undefined]);
  await finish("bob");
  expect(await last(BOB)).toBe("done");
});

test("cancelling a task leaves the hidden run of the agent that passed it on", async () => {
  const { run, grant, instance, items, item } = office();
  const delegation_id = await grant("sales-lead", "ann");
  const { id } = await run(work.createTask, { title: "Sum up", assigned_to: "ann", delegation_id });
  const first = await begin(instance.db, await workById(instance.db, (await items())[0].id), "a dispatcher");
  await run(work.updateTask, { id, assigned_to: "bob" }, { ...ANN, grant: delegation_id, work: first.id });
  await run(work.updateTask, { id, status: "cancelled" }, managerOf("bob"));
  expect((await items()).map(({ target, state }) => `${target} ${state}`)).toEqual(["ann running", "bob cancelled"]);
  expect(await item(first.id)).toMatchObject({ created_by: "admin@example.com" });
});

test("a manager who sees one step of the admin's plan reads no other, and can neither cancel nor retry it", async () => {
  const { run, finish, states } = office();
  const { id, steps } = await run(work.createPlan, planFor("cho", "ann", "cho"));
  const refusal = { status: 403, code: "not_your_plan" };
  await expect(run(work.cancelWork, { id: steps[1].id }, SALES)).rejects.toMatchObject(refusal);
  await finish("cho");
  await finish("ann", true);
  await expect(run(work.retryWork, { id: steps[1].id }, SALES)).rejects.toMatchObject(refusal);
  expect(await states(id)).toBe("stopped: done failed pending");
  expect((await run(work.getPlan, { id }, SALES)).steps).toMatchObject([{ step: 2, editable: false }]);
  expect(JSON.stringify(await run(work.getWork, { id: steps[1].id }, SALES))).not.toContain("by cho");
});

test("cancelling from a step lets the earlier ones finish, and then the plan is cancelled and not completed", async () => {
  const { run, finish, states, items } = office();
  await run(work.createAutopilotRule, { name: "n", event: "plan_completed", agent_id: "ceo", prompt: "p" });
  const { id, steps } = await run(work.createPlan, planFor("ann", "bob", "ann", "bob"), SALES);
  expect(await run(work.cancelWork, { id: steps[2].id }, SALES)).toMatchObject({ editable: false });
  expect(await states(id)).toBe("running: queued pending cancelled cancelled");
  await finish("ann", true);
  await expect(run(work.retryWork, { id: steps[2].id }, SALES)).rejects.toMatchObject({ code: "wrong_state" });
  await run(work.retryWork, { id: steps[0].id }, SALES);
  await finish("ann");
  await finish("bob");
  expect(await states(id)).toBe("cancelled: done done cancelled cancelled");
  expect(await items()).toHaveLength(4);
});

test("cancelling from the present step cancels the plan at once", async () => {
  const { run, finish, states } = office();
  const { id, steps } = await run(work.createPlan, planFor("ann", "bob", "ann"));
  await finish("ann");
  await run(work.cancelWork, { id: steps[1].id });
  expect(await states(id)).toBe("cancelled: done cancelled cancelled");
});
