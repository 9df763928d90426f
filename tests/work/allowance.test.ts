import { expect, onTestFinished, test, vi } from "vitest";
import { Dispatcher } from "@/lib/dispatch/dispatcher";
import { sendOutsideWork } from "@/lib/operations/access/outside-work";
import { createAutopilotRule } from "@/lib/operations/autopilot";
import { createGrant } from "@/lib/operations/grants";
import { createPlan, listPlans } from "@/lib/operations/plans";
import { createTask, listTasks } from "@/lib/operations/tasks";
import { assignWork, cancelWork, receiveWebhook, retryWork } from "@/lib/operations/work";
import { takeFromInbox } from "@/lib/operations/work/inbox";
import { queueWork } from "@/lib/operations/work/queue-work";
import { agentActor, managerOf } from "../support/context";
import { read, write } from "../support/home";
import { eventually, scene } from "./scene";

const FULL = { code: "too_many_waiting", status: 429 };
const service = (id) => ({ role: "service", id, name: id, scopes: ["webhook", "a2a"], reaches: ["*"] });
const person = (id) => ({ ...managerOf("ceo"), id });

function limited(more = {}) {
  const home = scene();
  home.settings({ max_waiting_per_sender: 2, ...more });
  write(home.dir, "config.toml", "[acp]\ntrusted = true\n");
  const refusals = () =>
    [...home.toolCalls(), ...home.denials().map(({ details }) => details)]
      .filter(({ reason }) => reason === FULL.code)
      .map(({ path_kind }) => path_kind);
  const rule = (event) => home.run(createAutopilotRule, { name: event, event, agent_id: "bob", prompt: "Look" });
  const take = () => takeFromInbox({ ...home.context, actor: agentActor("bob") });
  return { ...home, refusals, rule, take };
}

const TERMS = { delegate: "bob", actions: ["documents.read"], resource_scope: { type: "Docs", id: "one" } };

/** By the path that the audit log gives: who sends, and how they send one piece of work to bob. */
const CHANNELS = {
  send_to_agent: [
    agentActor,
    ({ context }, actor) => queueWork({ ...context, actor }, "send_to_agent", { target: "bob", prompt: "p" }),
  ],
  dashboard: [person, ({ run }, actor) => run(assignWork, { agent_id: "bob", prompt: "p" }, actor)],
  webhook: [
    service,
    ({ run }, actor, id) => run(receiveWebhook, { agent_id: "bob", prompt: "p", message_id: id }, actor),
  ],
  autopilot: [service, ({ run }, actor, id) => run(receiveWebhook, { event: "order", message_id: id }, actor)],
  a2a: [
    service,
    ({ run }, actor, id) => run(sendOutsideWork, { agentId: "bob", text: "p", messageId: id, wait: false }, actor),
  ],
  create_task: [
    agentActor,
    ({ run }, actor) => run(createPlan, { goal: "g", steps: Array(3).fill({ description: "d", agent: "bob" }) }, actor),
  ],
  tasks_create: [
    agentActor,
    async ({ run }, actor) => {
      const expires = new Date(Date.now() + 3_600_000).toISOString();
      const { delegation_id } = await run(createGrant, { ...TERMS, delegator: actor.id, expires });
      return run(createTask, { title: "t", assigned_to: "bob", delegation_id }, actor);
    },
  ],
};

test.each(Object.keys(CHANNELS))(
  "%s refuses past the limit, audits it, and leaves others their allowance",
  async (path) => {
    const home = limited();
    const [as, send] = CHANNELS[path];
    await home.rule("webhook");
    const stored = () => Promise.all([home.items(), home.run(listPlans), home.run(listTasks)]);
    for (const id of ["1", "2"]) await send(home, as("ann"), id);
    const before = await stored();
    await expect(send(home, as("ann"), "3")).rejects.toMatchObject(FULL);
    if (as === service) await send(home, as("ann"), "1");
    expect([await stored(), home.refusals()]).toEqual([before, [path]]);

    await send(home, as("sales-lead"), "1");
    await home.run(cancelWork, { id: before[0][0].id });
    await send(home, as("ann"), "3");
    await expect(home.run(retryWork, { id: before[0][0].id })).rejects.toMatchObject({
      status: path === "create_task" ? 409 : 429,
    });
  },
);

test("one agent gets 1,000 items in and no more, however many it sends at once", async () => {
  const { context } = scene();
  const send = () =>
    queueWork({ ...context, actor: agentActor("ann") }, "send_to_agent", { target: "bob", prompt: "p" });
  const sent = await Promise.allSettled(Array.from({ length: 1010 }, send));
  expect(sent.filter(({ status }) => status === "rejected").map(({ reason }) => reason.message)).toEqual(
    Array(10).fill(expect.stringContaining("1,000 items")),
  );
});

test("a delivery is accepted whole or not at all", async () => {
  const { run, rule, items } = limited();
  await rule("webhook");
  for (const body of [{ event: "order" }, { event: "order" }]) await run(receiveWebhook, body, service("shop"));
  await expect(run(receiveWebhook, { event: "order", prompt: "p" }, service("shop"))).rejects.toMatchObject(FULL);
  expect(await items()).toHaveLength(2);
});

test("a rule with a full allowance undoes nothing, and its work can be retried", async () => {
  const { run, rule, items, refusals, take } = limited();
  await rule("task_created");
  for (const title of ["a", "b", "c"]) await run(createTask, { title, assigned_to: "cho" });
  const all = await items();
  expect(all).toMatchObject([{ state: "queued" }, { state: "queued" }, { state: "refused", reason: FULL.code }]);
  expect([(await run(listTasks)).items.length, refusals()]).toEqual([3, ["autopilot"]]);
  await take();
  expect((await run(retryWork, { id: all[2].id })).state).toBe("queued");
});

test("bus lines past the limit stay in the file, and come in their order as there is room", async () => {
  const { dir, instance, items, refusals, take } = limited({ take_bus_queue: true });
  const logged = vi.spyOn(console, "error").mockImplementation(() => {});
  onTestFinished(() => logged.mockRestore());
  const line = (message_id, sender_agent = "ann") =>
    `${JSON.stringify({ type: "agent_message", message_id, agent_id: "bob", payload: "工作", sender_agent })}\n`;
  write(dir, "bus_queue.jsonl", [line("1"), line("2"), line("1"), line("3"), line("x", "ceo"), line("4")].join(""));
  const own = new Dispatcher(instance);
  const names = async () => (await own.round(), (await items()).map(({ name }) => name).join(""));
  expect([await names(), await names(), read(dir, "bus_queue.jsonl")]).toEqual(["12x", "12x", line("3") + line("4")]);
  for (const expected of ["12x3", "12x34"]) {
    await take();
    await eventually(names).toBe(expected);
  }
  expect([read(dir, "bus_queue.jsonl"), refusals()]).toEqual(["", ["bus_dispatch"]]);
});
