import { expect, test } from "vitest";
import { createTask, getTask, listTasks, updateTask } from "@/lib/operations/tasks";
import { claimTask } from "@/lib/operations/tasks/claim-task";
import { assignWork, cancelWork, getWork, listWork, retryWork } from "@/lib/operations/work";
import { agentActor, AUDITOR, managerOf } from "../support/context";
import { PAIRED, scene } from "./scene";

function board(org) {
  const home = scene(org);
  return { ...home, by: (agent, operation, input) => home.run(operation, input, agentActor(agent)) };
}

test("a manager reassigns a report's task; a peer or a stranger cannot", async () => {
  const { by, run, toolCalls } = board();
  const { id } = await by("ann", createTask, { title: "Quote" });
  await expect(by("bob", updateTask, { id, assigned_to: "bob" })).rejects.toMatchObject({ code: "not_found" });
  await expect(by("cho", updateTask, { id, title: "Mine" })).rejects.toMatchObject({ code: "not_found" });
  await expect(by("sales-lead", updateTask, { id, title: "New", assigned_to: "cho" })).rejects.toMatchObject({
    code: "delegation_denied",
  });
  expect(toolCalls().map((row) => `${row.tool_name} ${row.agent_id}`)).toEqual(
    ["bob", "cho", "sales-lead"].map((agent) => `delegation_denied ${agent}`),
  );
  expect(await run(getTask, { id })).toMatchObject({ title: "Quote", assigned_to: "ann" });
  expect(await by("sales-lead", updateTask, { id, assigned_to: "bob" })).toMatchObject({ assigned_to: "bob" });
});

test("once a pair is revoked, the creator cannot change the task, and the assignee can still finish it", async () => {
  const { by, revoke } = board(PAIRED);
  const { id } = await by("ann", createTask, { title: "Ship", assigned_to: "cho" });
  revoke();
  // The assignee is hidden by now, and the refusal must not name it.
  const refusal = { code: "assignee_out_of_reach", message: expect.not.stringContaining("cho") };
  for (const change of [{ description: "and more" }, { status: "blocked" }, { assigned_to: "bob" }])
    await expect(by("ann", updateTask, { id, ...change })).rejects.toMatchObject(refusal);
  expect(await by("cho", updateTask, { id, status: "done" })).toMatchObject({ status: "done", created_by: null });
});

test("a manager is not told the name of a hidden agent that has a task or had work from the team", async () => {
  const { as, by, denials, run, revoke } = board(PAIRED);
  const { id } = await by("ann", createTask, { title: "Ship", assigned_to: "cho" });
  const sent = await (await as("ann")).call("send_to_agent", { agent_id: "cho", prompt: "Pack" });
  await run(cancelWork, { id: sent.value.task_id });
  revoke();
  const refusal = { code: "assignee_out_of_reach", message: expect.not.stringContaining("cho") };
  for (const change of [{ title: "Other" }, { assigned_to: "cho" }])
    await expect(run(updateTask, { id, ...change }, managerOf("ann"))).rejects.toMatchObject(refusal);
  await expect(run(retryWork, { id: sent.value.task_id }, managerOf("ann"))).rejects.toMatchObject(refusal);
  expect(denials().map(({ details }) => details.path_kind)).toEqual(["tasks_update", "tasks_update", "dashboard"]);
});

test("of two claims from two processes, one wins", async () => {
  const { as, run } = board();
  const claimers = await Promise.all([as("ann"), as("bob")]);
  for (let round = 0; round < 10; round++) {
    const { id } = await run(createTask, { title: "Anyone" });
    const replies = await Promise.all(claimers.map((client) => client.call("tasks_claim", { task_id: id })));
    expect(replies.filter(({ ok }) => ok).map(({ value }) => value.assigned_to)).toEqual([
      (await run(getTask, { id })).assigned_to,
    ]);
  }
});

test("a claim takes neither another's task nor an open one whose creator may not delegate to the claimer", async () => {
  const { by } = board({ ...PAIRED, policy: "none" });
  const [own, open] = [
    await by("ann", createTask, { title: "Own" }),
    await by("ann", createTask, { title: "Open", assigned_to: "" }),
  ];
  await expect(by("sales-lead", claimTask, { id: own.id })).rejects.toMatchObject({ code: "task_taken" });
  await expect(by("intern", claimTask, { id: open.id })).rejects.toMatchObject({ code: "not_found" });
  expect(await by("ann", claimTask, { id: own.id })).toMatchObject({ status: "in_progress" });
});

test("lists leave out the work of hidden agents, also what they ask of someone who is seen", async () => {
  const { by, run } = board();
  await by("cho", createTask, { title: "hidden" });
  await by("cho", createTask, { title: "hidden, to the top", assigned_to: "ceo" });
  await by("intern", createTask, { title: "seen", assigned_to: "sales-lead" });
  for (const actor of [agentActor("ann"), managerOf("ann")])
    expect(await run(listTasks, {}, actor)).toMatchObject({ items: [{ title: "seen" }], counts: { todo: 1 } });
  expect((await run(listTasks, {}, AUDITOR)).items).toHaveLength(3);
});

test("a manager assigns only to visible agents, and reads only their work", async () => {
  const { run, denials } = board();
  const manager = managerOf("sales-lead");
  const hidden = await run(assignWork, { agent_id: "cho", prompt: "p" });
  expect(await run(assignWork, { agent_id: "ann", prompt: "p" }, manager)).toMatchObject({
    sender: "dashboard",
    created_by: manager.name,
  });
  await expect(run(assignWork, { agent_id: "cho", prompt: "p" }, manager)).rejects.toMatchObject({ status: 404 });
  await expect(run(assignWork, { agent_id: "ann", prompt: "p" }, AUDITOR)).rejects.toMatchObject({ status: 403 });
  await expect(run(getWork, { id: hidden.id }, manager)).rejects.toMatchObject({ status: 404 });
  expect((await run(listWork, {}, manager)).items).toMatchObject([{ target: "ann" }]);
  expect(denials()).toMatchObject([{ agent_id: "cho", details: { sender: "dashboard", actor: manager.name } }]);
});

test("pages follow one another with no gap and no repeat", async () => {
  const { run } = board();
  for (const title of "abcde") await run(createTask, { title });
  let [titles, before] = ["", undefined];
  do {
    const page = await run(listTasks, { limit: "2", before });
    [titles, before] = [`${titles}${page.items.map(({ title }) => title).join("")} `, page.next];
  } while (before);
  expect(titles).toBe("ed cb a ");
});

test.each(["cancelled", "done"])("completing a task that is %s changes nothing", async (status) => {
  const { run, as } = board();
  const { id } = await run(createTask, { title: "Quote", assigned_to: "ann" });
  await run(updateTask, { id, status, result: "First" });
  expect((await (await as("ann")).call("tasks_complete", { task_id: id, result: "Late" })).text).toContain(status);
  expect(await run(getTask, { id })).toMatchObject({ status, result: "First" });
});

test("the board reads `default` and stray spaces alike when creating and listing", async () => {
  const { by } = board();
  for (const [assigned_to, stored] of [
    [" default ", "ceo"],
    [" ", ""],
  ]) {
    const { id } = await by("ann", createTask, { title: "Quote", assigned_to });
    const { items } = await by("ann", listTasks, { assigned_to, status: "todo, done" });
    expect(items).toMatchObject([{ id, assigned_to: stored }]);
  }
});

test("the board comes a page at a time, newest first, and counts every status", async () => {
  const { run } = board();
  for (const title of ["a", "b", "c"]) await run(createTask, { title });
  await run(updateTask, { id: (await run(createTask, { title: "d" })).id, status: "done" });
  const first = await run(listTasks, { status: "todo", limit: 2 });
  expect(first).toMatchObject({ items: [{ title: "c" }, { title: "b" }], counts: { todo: 3, done: 1, blocked: 0 } });
  expect(await run(listTasks, { limit: 2, before: first.next })).toMatchObject({ items: [{ title: "a" }], next: null });
});
