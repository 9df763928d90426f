import { expect, test } from "vitest";
import {
  createAutopilotRule,
  createTask,
  getWork,
  receiveWebhook,
  updateAutopilotRule,
  updateTask,
} from "@/lib/operations/work";
import { takeFromInbox } from "@/lib/operations/work/queue/inbox";
import { agentActor, managerOf } from "../support/context";
import { scene } from "./scene";

const service = (id, ...scopes) => ({ role: "service", id, name: id, scopes });
const HOOK = service("shop", "webhook");
const rule = (event, agent_id, more) => ({ name: event, event, agent_id, prompt: "Look into it", ...more });

test("the webhook needs its scope, takes a repeat once, and shows its work to no other token", async () => {
  const { run, items, denials } = scene();
  const body = { prompt: "New order", payload: { order: 7 }, message_id: "d1" };
  await expect(run(receiveWebhook, body, service("other", "decide"))).rejects.toMatchObject({ code: "scope_missing" });
  const { id } = await run(receiveWebhook, body, HOOK);
  expect((await run(receiveWebhook, body, HOOK)).id).toBe(id);
  expect(await items()).toMatchObject([{ sender: "webhook", target: "ceo" }]);
  expect((await run(getWork, { id }, HOOK)).prompt).toMatch(/^New order.*\{"order":7\}$/s);
  await expect(run(getWork, { id }, service("other", "webhook"))).rejects.toMatchObject({ status: 404 });
  await expect(run(receiveWebhook, { agent_id: "zed", prompt: "p" }, HOOK)).rejects.toMatchObject({ status: 403 });
  await expect(run(receiveWebhook, {}, HOOK)).rejects.toMatchObject({ status: 422 });
  expect(denials()).toMatchObject([{ details: { path_kind: "webhook", reason: "unknown_agent" } }]);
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

test("nothing that comes of a rule sets off a rule, however many hands it passes through", async () => {
  const { run, items, context } = scene();
  for (const event of ["task_created", "task_completed"]) await run(createAutopilotRule, rule(event, "ann"));
  await run(createTask, { title: "First" });
  await takeFromInbox({ ...context, actor: agentActor("ann") });
  const { id } = await run(createTask, { title: "Follow-up", assigned_to: "bob" }, agentActor("ann"));
  await run(updateTask, { id, status: "done" }, agentActor("bob"));
  expect(await items()).toHaveLength(1);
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
