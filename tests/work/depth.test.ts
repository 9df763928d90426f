import { expect, onTestFinished, test, vi } from "vitest";
import { createTask, updateTask } from "@/lib/operations/tasks";
import { claimTask } from "@/lib/operations/tasks/claim-task";
import { assignWork } from "@/lib/operations/work";
import { completeWork, takeFromInbox } from "@/lib/operations/work/inbox";
import { queueWork } from "@/lib/operations/work/queue-work";
import { agentActor } from "../support/context";
import { scene } from "./scene";

function team() {
  const home = scene();
  const contextOf = (agent) => ({ ...home.context, actor: agentActor(agent) });
  return {
    ...home,
    by: (agent, operation, input) => home.run(operation, input, agentActor(agent)),
    send: (agent, target) => queueWork(contextOf(agent), "send_to_agent", { target, prompt: "p" }),
    take: (agent) => takeFromInbox(contextOf(agent)),
    complete: (agent, id) => completeWork(contextOf(agent), id, undefined, false),
  };
}

function wait(minutes) {
  onTestFinished(() => void vi.useRealTimers());
  vi.setSystemTime(Date.now() + minutes * 60_000);
}

/** Each is one hop from `from` to `to`. It gets what the hop before returned. */
const HOPS = {
  async "completing each message before answering it"({ send, take, complete }, from, to) {
    await send(from, to);
    await complete(to, (await take(to)).task_id);
  },
  async "working for hours on each message"({ send, take, complete }, from, to) {
    await send(from, to);
    const { task_id } = await take(to);
    wait(180);
    await complete(to, task_id);
  },
  async "claiming each board task, and working on it for hours"({ by }, from, to) {
    await by(to, claimTask, { id: (await by(from, createTask, { title: "t", assigned_to: to })).id });
    wait(180);
  },
  async "finishing each board task with no claim"({ by }, from, to) {
    const { id } = await by(from, createTask, { title: "t", assigned_to: to });
    await by(to, updateTask, { id, status: "done" });
  },
  async "claiming each other's open tasks"({ by }, from, to) {
    await by(to, claimTask, { id: (await by(from, createTask, { title: "t", assigned_to: "" })).id });
  },
  "passing one task back and forth": ({ by }, from, to, task) =>
    task
      ? by(from, updateTask, { id: task.id, assigned_to: to })
      : by(from, createTask, { title: "t", assigned_to: to }),
};

async function fiveHops(home, hop) {
  let last;
  for (const from of ["ann", "bob", "ann", "bob", "ann"])
    last = await hop(home, from, from === "ann" ? "bob" : "ann", last);
  return last;
}

test.for(Object.keys(HOPS))("two agents cannot loop by %s", async (way) => {
  const home = team();
  const last = await fiveHops(home, HOPS[way]);
  await expect(HOPS[way](home, "bob", "ann", last)).rejects.toMatchObject({ code: "depth_exceeded" });
});

test("completed work counts until the agent starts on other work", async () => {
  const home = team();
  await fiveHops(home, HOPS["completing each message before answering it"]);
  await home.run(assignWork, { agent_id: "bob", prompt: "Something new" });
  await home.take("bob");
  expect((await home.send("bob", "ann")).depth).toBe(2);
});

test("completed work counts for an hour, so that a person can give the agent something new", async () => {
  const home = team();
  await fiveHops(home, HOPS["completing each message before answering it"]);
  wait(59);
  await expect(home.send("bob", "ann")).rejects.toMatchObject({ code: "depth_exceeded" });
  wait(2);
  expect((await home.send("bob", "ann")).depth).toBe(1);
});

test("a run that claims a task becomes as deep as that task", async () => {
  const home = team();
  const task = await fiveHops(home, HOPS["passing one task back and forth"]);
  const run = {
    ...agentActor("bob"),
    work: (await home.run(assignWork, { agent_id: "bob", prompt: "Work the board" })).id,
  };
  await home.run(claimTask, { id: task.id }, run);
  await expect(home.run(createTask, { title: "t", assigned_to: "ann" }, run)).rejects.toMatchObject({
    code: "depth_exceeded",
  });
});

test("the claim of an open task is logged as a hand-over from its creator", async () => {
  const home = team();
  await HOPS["claiming each other's open tasks"](home, "ann", "bob");
  expect(home.securityRows()).toMatchObject([
    { event_type: "work_assigned", details: { sender: "ann", target: "bob", path_kind: "tasks_claim" } },
  ]);
});
