import { expect, test } from "vitest";
import { getAgent, removeAgent, updateAgent } from "@/lib/operations/agents";
import { listHistory, undoChange } from "@/lib/operations/history";
import { catchUp } from "@/lib/changes/catch-up";
import { agentActor, managerOf } from "../support/context";
import { read, write } from "../support/home";
import { SMALL_ORG } from "../support/org";
import { scene } from "../work/scene";

const below = (id, display_name, reports_to = "ann") => ({ id, display_name, reports_to });
const ORG = {
  agents: [
    ...SMALL_ORG.agents,
    below("quote-writer", "Quote Writer"),
    below("scheduler", "排程員"),
    below("twin-1", "Twin"),
    below("twin-2", "Twin"),
    below("twin-3", "Twin", "cho"),
    below("writer", "Quote Writer", "cho"),
  ],
};

test("a name gets the id of the visible agent, in every tool that takes one", async () => {
  const { as, toolCalls } = scene(ORG);
  const ann = await as("ann");
  const meant = {
    "Quote Writer": "quote-writer",
    quote_writer: "quote-writer",
    BOB: "bob",
    "@bob": "bob",
    排程員: "scheduler",
  };
  for (const [agent_id, id] of Object.entries(meant)) {
    expect((await ann.call("send_to_agent", { agent_id, prompt: "Hi" })).value.agent_id).toBe(id);
    expect(toolCalls().at(-1).target).toBe(id);
  }
  const grant = {
    actions: ["tool.Read"],
    resource_scope: { type: "Tool", id: "*" },
    expires: new Date(Date.now() + 3_600_000).toISOString(),
  };
  for (const [tool, args] of Object.entries({
    spawn_agent: { agent_id: "排程員", task: "Go" },
    schedule_task: { agent_id: "排程員", task: "Go", cron: "0 9 * * *" },
    create_task: { goal: "Go", steps: [{ agent: "排程員", description: "Go" }] },
    tasks_create: { assigned_to: "排程員", title: "Go" },
    tasks_list: { assigned_to: "排程員" },
    agent_status: { agent_id: "排程員" },
    agent_update: { agent_id: "Intern", reports_to: "排程員" },
    grants_create: { delegate: "排程員", ...grant },
  }))
    expect(await ann.call(tool, args), tool).toMatchObject({ ok: true, text: expect.stringContaining('"scheduler"') });
});

test("an unclear name lists only visible agents, and a hidden one's name reads as nobody's", async () => {
  const ann = await scene(ORG).as("ann");
  const told = async (agent_id) => (await ann.call("send_to_agent", { agent_id, prompt: "Hi" })).text;
  expect(await told("twin")).toContain("could mean twin-1, twin-2; use the id");
  expect(await told("nobody")).toContain("list_agents");
  for (const name of ["cho", "Cho", "小周"])
    expect(await told(name)).toBe((await told("nobody")).replaceAll("nobody", name));
});

test("other slips are taken when they mean one thing, and else the error names the arguments", async () => {
  const ann = await scene().as("ann");
  for (const args of [{ agentId: "bob", message: "Hi" }, { arguments: { to: "bob", task: "Hi" } }])
    expect((await ann.call("send_to_agent", args)).value.agent_id).toBe("bob");
  const { value: task } = await ann.call("tasks_create", { title: "Go", priority: "High", assignee: "Bob" });
  expect(task).toMatchObject({ priority: "high", assigned_to: "bob" });
  expect((await ann.call("tasks_update", { id: task.id, status: "Completed" })).value.status).toBe("done");
  const steps = JSON.stringify([{ agent_id: "bob", task: "Go" }]);
  expect((await ann.call("create_task", { goal: "Go", steps })).value.steps).toMatchObject([{ target: "bob" }]);
  const twice = await ann.call("send_to_agent", { agent_id: "bob", to: "intern", prompt: "Hi" });
  expect(twice).toMatchObject({
    ok: false,
    text: expect.stringContaining("takes agent_id (required), prompt (required)"),
  });
});

test("admins and managers write descriptions, with history and undo, and agents only read them", async () => {
  const { as, run, dir, instance } = scene();
  const describe = async (id, description, actor?) =>
    run(updateAgent, { id, description, revision: (await run(getAgent, { id })).revision }, actor);
  const ann = await as("ann");
  const listed = async () =>
    (await ann.call("list_agents")).value.agents.find(({ id }) => id === "intern")?.description;
  const orgBefore = read(dir, "org.toml");
  expect(await listed()).toBe("");
  const { revision } = await run(getAgent, { id: "intern" });
  await describe("intern", "Files things");
  await expect(run(updateAgent, { id: "intern", description: "Late", revision })).rejects.toMatchObject({
    status: 409,
  });
  const { change_id } = await describe("intern", " Writes quotes ", managerOf("sales-lead"));
  expect([await listed(), read(dir, "org.toml")]).toEqual(["Writes quotes", orgBefore]);

  for (const actor of [agentActor("intern"), agentActor("ann"), managerOf("intern")])
    await expect(describe("intern", "Does all", actor)).rejects.toMatchObject({ code: "beyond_reach" });
  for (const bad of ["two\nlines", "x".repeat(201)])
    await expect(describe("intern", bad)).rejects.toMatchObject({ code: "invalid_description" });

  await run(undoChange, { id: change_id });
  expect(await listed()).toBe("Files things");
  write(dir, "orgate/descriptions.toml", 'intern = "By hand"\n');
  await catchUp(instance);
  expect((await run(listHistory)).items.filter(({ via }) => via === "outside")).toHaveLength(1);

  const removal = await run(removeAgent, { id: "intern", revision: (await run(getAgent, { id: "intern" })).revision });
  expect(read(dir, "orgate/descriptions.toml")).not.toContain("intern");
  await run(undoChange, { id: removal.change_id });
  expect(await listed()).toBe("By hand");
});
