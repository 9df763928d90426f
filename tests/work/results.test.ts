import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { getAgent, removeAgent } from "@/lib/operations/agents";
import { createGrant } from "@/lib/operations/grants/create-grant";
import { revokeGrant } from "@/lib/operations/grants/manage-grant";
import { assignWork, cancelWork, getWork, listWork } from "@/lib/operations/work";
import { queueWork } from "@/lib/operations/work/queue-work";
import { agentActor, managerOf } from "../support/context";
import { write } from "../support/home";
import { ORGATE_BIN } from "../support/processes";
import { eventually, PAIRED, scene, shell, unconfined } from "./scene";

const SENDER = [process.execPath, join(import.meta.dirname, "sender.mjs"), ORGATE_BIN];
const asking = (agent_id, prompt) => JSON.stringify([["send_to_agent", { agent_id, prompt, wait_seconds: 600 }]]);
const grant = (run, delegator, delegate, parent?) =>
  run(createGrant, {
    delegator,
    delegate,
    parent,
    actions: ["tool.Read"],
    resource_scope: { type: "Tool", id: "*" },
    expires: new Date(Date.now() + (parent ? 1 : 2) * 3_600_000).toISOString(),
  }).then(({ delegation_id }) => delegation_id);

test("a chain of waiters gets its results through a single place", async () => {
  const { settings, run, dispatch, item } = scene();
  settings({ ...unconfined(SENDER), max_concurrent_runs: 1 });
  const { id } = await run(assignWork, { agent_id: "bob", prompt: asking("ann", asking("intern", "42")) });
  await dispatch();
  const fromAnn = JSON.parse((await item(id)).output);
  expect(JSON.parse(fromAnn.output)).toMatchObject({ agent_id: "intern", state: "done", output: "42" });
});

test("of two agents that wait for each other, the second is told at once, and its work stays queued", async () => {
  const { settings, run, dispatch, item } = scene();
  settings(unconfined(SENDER));
  const { id } = await run(assignWork, { agent_id: "bob", prompt: asking("ann", asking("bob", "42")) });
  await dispatch();
  const fromBob = JSON.parse(JSON.parse((await item(id)).output).output);
  expect(fromBob).toMatchObject({ state: "queued", advice: expect.stringContaining("until your own run") });
  await dispatch();
  expect((await item(fromBob.task_id)).output).toBe("42");
});

test("a wait that runs out says how to go on, and a hidden item cannot be waited for", async () => {
  const { as } = scene();
  const [ann, bob, cho] = await Promise.all(["ann", "bob", "cho"].map((agent) => as(agent)));
  const { value: sent } = await ann.call("spawn_agent", { agent_id: "bob", task: "Add", wait_seconds: 0.1 });
  expect(sent).toMatchObject({ state: "queued", advice: expect.stringContaining("task_status") });
  const asked = { task_id: sent.task_id, wait_seconds: 50 };
  expect((await cho.call("task_status", asked)).text).toContain("not found");
  const waiting = ann.call("task_status", asked);
  await bob.call("inbox_take");
  await bob.call("tasks_complete", { task_id: sent.task_id, result: "42" });
  expect((await waiting).value).toMatchObject({ state: "done", output: "42" });
});

test("a reply needs no route back, and the one who answered cannot read it", async () => {
  const { as, dir, run } = scene();
  write(dir, "config.toml", '[delegation]\nallow_one_way = [["ann", "cho"]]\n');
  const [ann, cho] = await Promise.all([as("ann"), as("cho")]);
  const { task_id } = (await ann.call("send_to_agent", { agent_id: "cho", prompt: "Add", reply: true })).value;
  await cho.call("inbox_take");
  await cho.call("tasks_complete", { task_id, result: "It is 42" });
  const { item } = (await ann.call("inbox_take")).value;
  expect(item).toMatchObject({ source: "reply", sender: "cho", depth: 1, prompt: expect.stringContaining("It is 42") });
  expect((await cho.call("task_status", { task_id: item.task_id })).text).toContain("not found");
  await expect(run(getWork, { id: item.task_id }, managerOf("ops-lead"))).rejects.toMatchObject({ status: 404 });
  expect((await run(listWork, {}, managerOf("ops-lead"))).items).toMatchObject([{ id: task_id }]);
  expect((await run(listWork, {}, managerOf("sales-lead"))).items).toHaveLength(2);
});

test("once the route closes an answer is refused, but the sender hears of a refusal", async () => {
  const { as, revoke, items } = scene(PAIRED);
  const [ann, cho] = await Promise.all([as("ann"), as("cho")]);
  for (const prompt of ["First", "Second"]) await ann.call("send_to_agent", { agent_id: "cho", prompt, reply: true });
  await cho.call("tasks_complete", { task_id: (await cho.call("inbox_take")).value.item.task_id, result: "42" });
  revoke();
  await cho.call("inbox_take");
  expect((await ann.call("inbox_take")).value.item).toMatchObject({
    sender: "ann",
    prompt: expect.stringContaining("refused"),
  });
  expect((await items()).map(({ state }) => state)).toEqual(["done", "refused", "refused", "running"]);
});

test("asking again in each reply stops at the depth limit", async () => {
  const { as } = scene();
  const [ann, bob] = await Promise.all([as("ann"), as("bob")]);
  const ask = () => ann.call("send_to_agent", { agent_id: "bob", prompt: "Again", reply: true });
  for (let depth = 1; depth <= 5; depth++) {
    const { task_id } = (await ask()).value;
    await bob.call("inbox_take");
    await bob.call("tasks_complete", { task_id });
    expect((await ann.call("inbox_take")).value.item.depth).toBe(depth);
  }
  expect((await ask()).text).toContain("5 delegations deep");
});

test("a reply stays under the sender's grant, and none is left for a removed sender", async () => {
  const { run, context, settings, dispatch, items, as } = scene();
  settings(unconfined(["cat"]));
  const held = await grant(run, "sales-lead", "ann");
  const send = (actor, target) =>
    queueWork({ ...context, actor }, "send_to_agent", { target, prompt: "Secret", reply: true });
  await send({ ...agentActor("ann"), grant: held }, "bob");
  await dispatch();
  await send(agentActor("intern"), "ann");
  await run(removeAgent, { id: "intern", revision: (await run(getAgent, { id: "intern" })).revision });
  expect((await items()).filter(({ source }) => source === "reply")).toMatchObject([
    { target: "ann", delegation_id: held },
  ]);
  expect((await (await as("ann")).call("inbox_take")).value.item).toBeNull();
});

test.for(["cancelled", "revoked", "removed"])("a run that is %s stops, and keeps its output", async (how) => {
  const { dir, run, settings, dispatch, item } = scene();
  settings(unconfined(shell("echo half; touch started; sleep 600")));
  const parent = await grant(run, "intern", "ann");
  const delegation_id = await grant(run, "ann", "bob", parent);
  const { id } = await run(assignWork, { agent_id: "bob", prompt: "Go", delegation_id });
  const dispatched = dispatch();
  await eventually(() => existsSync(join(dir, "agents/bob/started"))).toBe(true);
  if (how === "cancelled") await run(cancelWork, { id });
  else if (how === "revoked") await run(revokeGrant, { id: parent });
  else await run(removeAgent, { id: "intern", revision: (await run(getAgent, { id: "intern" })).revision });
  await dispatched;
  const reason = how === "cancelled" ? null : "grant_revoked";
  expect(await item(id)).toMatchObject({ state: "cancelled", reason, output: "half\n" });
});

test("a taken step that is never completed times out, and a late result still counts", async () => {
  const { as, settings, dispatch, item, items, instance } = scene();
  settings({ run_timeout_seconds: 3600 });
  const ann = await as("ann");
  await ann.call("create_task", { goal: "Go", steps: [{ description: "One" }, { description: "Two" }] });
  const { task_id } = (await ann.call("inbox_take")).value.item;
  await dispatch();
  expect((await item(task_id)).state).toBe("running");
  await instance.db
    .updateTable("work")
    .set({ started_at: "2020-01-01T00:00:00.000Z" })
    .where("id", "=", task_id)
    .execute();
  await dispatch();
  expect(await item(task_id)).toMatchObject({ state: "failed", reason: "timed_out" });
  expect((await ann.call("tasks_complete", { task_id, result: "Late" })).ok).toBe(true);
  expect(await item(task_id)).toMatchObject({ state: "done", reason: null, output: "Late" });
  expect((await items())[1].state).toBe("queued");
});
