import { expect, onTestFinished, test, vi } from "vitest";
import { getAgent, removeAgent } from "@/lib/operations/agents";
import { createAutopilotRule, updateAutopilotRule } from "@/lib/operations/autopilot";
import { createTask, updateTask } from "@/lib/operations/tasks";
import { getWork, receiveWebhook } from "@/lib/operations/work";
import { completeWork, takeFromInbox } from "@/lib/operations/work/inbox";
import { agentActor, managerOf } from "../support/context";
import { scene } from "./scene";

const service = (id, ...scopes) => ({ role: "service", id, name: id, scopes });
const HOOK = service("shop", "webhook");
const rule = (event, agent_id, more) => ({ name: event, event, agent_id, prompt: "Look into it", ...more });

test("the webhook needs its scope, takes a repeat once, and shows its work to no other token", async () => {
  const { run, items, denials } = scene();
  const body = { prompt: "New order", payload: { order: 7 }, message_id: 7 };
  await expect(run(receiveWebhook, body, service("other", "decide"))).rejects.toMatchObject({ code: "scope_missing" });
  const { id } = await run(receiveWebhook, body, HOOK);
  expect((await run(receiveWebhook, { ...body, message_id: "7" }, HOOK)).id).toBe(id);
  expect(await items()).toMatchObject([{ sender: "webhook", target: "ceo", summary: "New order" }]);
  expect((await run(getWork, { id }, HOOK)).prompt).toMatch(/^New order.*\{"order":7\}$/s);
  await expect(run(getWork, { id }, service("other", "webhook"))).rejects.toMatchObject({ status: 404 });
  await expect(run(receiveWebhook, { agent_id: "zed", prompt: "p" }, HOOK)).rejects.toMatchObject({ status: 403 });
  await expect(run(receiveWebhook, {}, HOOK)).rejects.toMatchObject({ status: 422 });
  expect(denials()).toMatchObject([{ details: { path_kind: "webhook", reason: "unknown_agent" } }]);
});

test("the webhook takes a null for a field that was left out", async () => {
  const { run, item } = scene();
  const { id } = await run(
    receiveWebhook,
    { prompt: "p", agent_id: null, event: null, payload: null, message_id: null },
    HOOK,
  );
  expect(await item(id)).toMatchObject({ target: "ceo", prompt: "p" });
});

test("only admins write rules, and a rule fires for its own event while it is on", async () => {
  const { run, items } = scene();
  await expect(run(createAutopilotRule, rule("webhook", "ann"), managerOf("ceo"))).rejects.toMatchObject({
    status: 403,
  });
  await expect(run(createAutopilotRule, rule("webhook", "zed"))).rejects.toMatchObject({ code: "delegation_denied" });
  const { id } = await run(createAutopilotRule, rule("webhook", "cho", { filter: "refund" }));
  for (const event of ["order", "refund"]) await run(receiveWebhook, { event }, HOOK);
  expect(await run(updateAutopilotRule, { id, enabled: false })).toMatchObject({
    filter: "refund",
    last: { state: "queued" },
  });
  await run(receiveWebhook, { event: "refund" }, HOOK);
  expect(await items()).toMatchObject([{ sender: "autopilot", target: "cho", source_id: id }]);
});

test("a removed agent's rule is kept, and stays off until it has another agent", async () => {
  const { run } = scene();
  const { id } = await run(createAutopilotRule, rule("webhook", "cho"));
  await run(removeAgent, { id: "cho", revision: (await run(getAgent, { id: "cho" })).revision });
  expect(await run(updateAutopilotRule, { id })).toMatchObject({ agent_id: "cho", enabled: false });
  await expect(run(updateAutopilotRule, { id, enabled: true })).rejects.toMatchObject({ code: "delegation_denied" });
  expect(await run(updateAutopilotRule, { id, agent_id: "ann", enabled: true })).toMatchObject({ enabled: true });
});

test("nothing that comes of a rule sets off a rule, however many hands it passes through", async () => {
  const { run, items, context } = scene();
  for (const event of ["task_created", "task_completed"]) await run(createAutopilotRule, rule(event, "ann"));
  await run(createTask, { title: "First" });
  await takeFromInbox({ ...context, actor: agentActor("ann") });
  const { id } = await run(createTask, { title: "Follow-up", assigned_to: "bob" }, agentActor("ann"));
  await run(updateTask, { id, status: "done" }, agentActor("bob"));
  expect(await items()).toHaveLength(1);
});

test("an agent keeps the mark after completing a rule's work, until it starts on other work", async () => {
  const { run, items, as } = scene();
  const [ann, bob] = await Promise.all([as("ann"), as("bob")]);
  const firings = async () => (await items()).filter(({ sender }) => sender === "autopilot").length;
  const { id: earlier } = await run(createTask, { title: "Earlier", assigned_to: "bob" });
  await run(createAutopilotRule, rule("task_created", "ann"));
  await run(createTask, { title: "First" });

  await ann.call("tasks_complete", { task_id: (await ann.call("inbox_take")).value.item.task_id });
  expect((await ann.call("inbox_take")).value.item).toBeNull();
  const followUp = (await ann.call("tasks_create", { title: "Follow-up", assigned_to: "bob" })).value;
  for (const tool of ["tasks_claim", "tasks_complete"]) {
    expect((await bob.call(tool, { task_id: followUp.id })).ok).toBe(true);
    expect((await bob.call("tasks_create", { title: "More" })).ok).toBe(true);
  }
  expect(await firings()).toBe(1);

  await bob.call("tasks_claim", { task_id: earlier });
  await bob.call("send_to_agent", { agent_id: "ann", prompt: "Something new" });
  await ann.call("inbox_take");
  await ann.call("tasks_create", { title: "New" });
  expect(await firings()).toBe(2);
});

test("the mark ends after an hour, and an item still in hand keeps it", async () => {
  const { run, items, context } = scene();
  const ann = { ...context, actor: agentActor("ann") };
  await run(createAutopilotRule, rule("task_created", "ann"));
  await run(createTask, { title: "First" });
  await run(receiveWebhook, { agent_id: "ann", prompt: "Other work" }, HOOK);
  const [marked] = [await takeFromInbox(ann), await takeFromInbox(ann)];
  await run(createTask, { title: "With both in hand" }, ann.actor);
  expect(await items()).toHaveLength(2);

  await completeWork(ann, marked!.task_id, undefined, false);
  onTestFinished(() => void vi.useRealTimers());
  for (const [minutes, length] of [
    [59, 2],
    [2, 3],
  ]) {
    vi.setSystemTime(Date.now() + minutes * 60_000);
    await run(createTask, { title: "Later" }, ann.actor);
    expect(await items()).toHaveLength(length);
  }
});

test("an item that was left behind and never completed does not switch the rules off for good", async () => {
  const { run, items, context } = scene();
  const ann = { ...context, actor: agentActor("ann") };
  await run(createAutopilotRule, rule("task_created", "ann"));
  await run(createTask, { title: "First" });
  await takeFromInbox(ann);
  onTestFinished(() => void vi.useRealTimers());
  vi.setSystemTime(Date.now() + 61 * 60_000);
  await run(receiveWebhook, { agent_id: "ann", prompt: "Other work" }, HOOK);
  await takeFromInbox(ann);
  await run(createTask, { title: "Later" }, ann.actor);
  expect((await items()).map(({ sender }) => sender)).toEqual(["autopilot", "webhook", "autopilot"]);
});

test("a rule on failed work does not answer its own failure", async () => {
  const { run, items, settings, dispatch } = scene();
  settings({ runner: ["false"] });
  await run(createAutopilotRule, rule("work_failed", "ops-lead"));
  await run(receiveWebhook, { agent_id: "cho", prompt: "p" }, HOOK);
  for (let round = 0; round < 3; round++) await dispatch();
  expect((await items()).map(({ sender, state }) => `${sender} ${state}`)).toEqual([
    "webhook failed",
    "autopilot failed",
  ]);
});
