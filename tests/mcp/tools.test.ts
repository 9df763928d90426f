import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { replaceIn, sharedFiles } from "../support/home";
import { SMALL_ORG } from "../support/org";
import { PAIRED, scene } from "../work/scene";

const handOvers = (target) => ({
  send_to_agent: { agent_id: target, prompt: "p" },
  spawn_agent: { agent_id: target, task: "t" },
  tasks_create: { title: "t", assigned_to: target },
  create_task: {
    goal: "g",
    steps: [
      { description: "1", agent: "bob" },
      { description: "2", agent: target },
    ],
  },
  schedule_task: { cron: "0 9 * * *", task: "t", agent_id: target },
});

test("a denial has the same words for a hidden and a missing agent, leaves one row, and opens no database", async () => {
  const { as, toolCalls, dir } = scene();
  const ann = await as("ann");
  for (const tool of Object.keys(handOvers(""))) {
    const [hidden, missing] = [
      await ann.call(tool, handOvers("cho")[tool]),
      await ann.call(tool, handOvers("zed")[tool]),
    ];
    expect(hidden.ok).toBe(false);
    expect(hidden.text.replace("cho", "zed")).toBe(missing.text);
    expect(toolCalls().filter((row) => row.path_kind === tool)).toMatchObject([
      {
        agent_id: "ann",
        tool_name: "delegation_denied",
        target: "cho",
        reason: "different_department",
        success: false,
      },
      { target: "zed", reason: "unknown_agent", policy: "department" },
    ]);
  }
  expect(existsSync(join(dir, "orgate/orgate.db"))).toBe(false);
});

test("a message is taken once, completed, and its result read by the sender", async () => {
  const { as, toolCalls } = scene();
  const [ann, bob] = await Promise.all([as("ann"), as("bob")]);
  const { task_id } = (await ann.call("send_to_agent", { agent_id: " bob\n", prompt: "報價單" })).value;
  expect(toolCalls()).toMatchObject([
    { tool_name: "send_to_agent", target: "bob", success: true, reason: "same_department" },
  ]);
  expect((await bob.call("task_status", { task_id })).ok).toBe(false);
  expect((await bob.call("inbox_take")).value.item).toMatchObject({ task_id, sender: "ann", prompt: "報價單" });
  expect((await bob.call("inbox_take")).value.item).toBeNull();
  expect((await ann.call("tasks_complete", { task_id })).ok).toBe(false);
  await bob.call("tasks_complete", { task_id, result: "sent" });
  expect((await ann.call("task_status", { task_id })).value).toMatchObject({ state: "done", output: "sent" });
});

test("inbox_take decides again, and goes on to the next item", async () => {
  const { as, revoke, denials } = scene(PAIRED);
  const [ann, cho, lead] = await Promise.all([as("ann"), as("cho"), as("ops-lead")]);
  const { task_id } = (await ann.call("send_to_agent", { agent_id: "cho", prompt: "first" })).value;
  await lead.call("send_to_agent", { agent_id: "cho", prompt: "second" });
  revoke();
  expect((await cho.call("inbox_take")).value.item.prompt).toBe("second");
  expect(denials()).toMatchObject([
    { agent_id: "cho", details: { sender: "ann", task_id, reason: "different_department" } },
  ]);
  expect((await ann.call("task_status", { task_id })).value).toMatchObject({ state: "refused", reason: null });
});

test("no tool passes on work that is five delegations deep", async () => {
  const { as, toolCalls } = scene();
  const clients = await Promise.all([as("ann"), as("bob")]);
  for (let depth = 1; depth <= 5; depth++) {
    const sent = await clients[(depth + 1) % 2].call("send_to_agent", {
      agent_id: ["ann", "bob"][depth % 2],
      prompt: "p",
    });
    expect(sent.value.depth).toBe(depth);
    await clients[depth % 2].call("inbox_take");
  }
  for (const [tool, args] of Object.entries(handOvers("ann"))) {
    expect((await clients[1].call(tool, args)).text).toContain("5 delegations deep");
    expect(toolCalls().at(-1)).toMatchObject({
      tool_name: "delegation_denied",
      reason: "depth_exceeded",
      path_kind: tool,
    });
  }
  expect((await clients[1].call("tasks_create", { title: "my own note" })).ok).toBe(true);
});

test("null stands for an argument that was left out, also inside a list", async () => {
  const ann = await scene().as("ann");
  const task = await ann.call("tasks_create", { title: "t", description: null, assigned_to: null, priority: null });
  expect(task.value).toMatchObject({ description: "", assigned_to: "ann", priority: "medium" });
  const plan = await ann.call("create_task", { goal: "g", steps: [{ description: "1", agent: null, name: null }] });
  expect(plan.value.steps).toMatchObject([{ target: "ann" }]);
  const moved = await ann.call("agent_update", { agent_id: "intern", display_name: "Kid", reports_to: null });
  expect(moved.value).toMatchObject({ display_name: "Kid", reports_to: "ann" });
  expect((await ann.call("send_to_agent", { agent_id: null, prompt: "p" })).text).toContain("agent_id");
});

test("the main agent cannot spawn `default`, even under the open policy", async () => {
  const { as, toolCalls } = scene({ ...SMALL_ORG, policy: "open" });
  expect((await (await as("ceo")).call("spawn_agent", { agent_id: "default", task: "t" })).ok).toBe(false);
  expect(toolCalls()).toMatchObject([{ reason: "self_delegation" }]);
});

test("a permission that is off refuses its tools from the next call", async () => {
  const { as, dir } = scene();
  const ann = await as("ann");
  const off = (permission) => replaceIn(dir, "agents/ann/agent.toml", `${permission} = true`, `${permission} = false`);
  off("can_send_cross_agent");
  for (const [tool, args] of Object.entries(handOvers("bob")))
    expect((await ann.call(tool, args)).text).toContain("can_send_cross_agent");
  expect((await ann.call("schedule_task", handOvers("ann").schedule_task)).ok).toBe(true);
  off("can_schedule_tasks");
  expect((await ann.call("schedule_task", handOvers("ann").schedule_task)).text).toContain("can_schedule_tasks");
  off("can_create_agents");
  expect((await ann.call("create_agent", { name: "kid" })).text).toContain("can_create_agents");
});

test("lists and statuses follow visibility, and follow a change at once", async () => {
  const { as, revoke } = scene(PAIRED);
  const ann = await as("ann");
  const seen = async () => (await ann.call("list_agents")).value.agents.map(({ id }) => id);
  expect(await seen()).toEqual(["ceo", "sales-lead", "ann", "bob", "intern", "cho"]);
  expect((await ann.call("agent_status", { agent_id: "cho" })).value).toMatchObject({
    display_name: "小周",
    reports_to: null,
  });
  revoke();
  expect(await seen()).not.toContain("cho");
  for (const agent_id of ["cho", "zed"])
    expect((await ann.call("agent_status", { agent_id })).text).toBe(
      `"${agent_id}" was not found or not visible. list_agents gives the ids and names that you can use.`,
    );
});

test("an agent builds its own team, and cannot promote itself", async () => {
  const { as, dir, toolCalls } = scene();
  const ann = await as("ann");
  expect((await ann.call("create_agent", { name: "kid", department: "sales" })).value).toMatchObject({
    reports_to: "ann",
  });
  expect((await ann.call("agent_update", { agent_id: "kid", reports_to: "intern" })).value.reports_to).toBe("intern");
  const before = sharedFiles(dir);
  const refused = [
    ["agent_update", { agent_id: "ann", reports_to: "ceo" }],
    ["agent_update", { agent_id: "ann", department: "ops" }],
    ["agent_update", { agent_id: "cho", reports_to: "ann" }],
    ["create_agent", { name: "spy", reports_to: "ceo" }],
    ["create_agent", { name: "cron" }],
  ];
  for (const [tool, args] of refused) expect((await ann.call(tool, args)).ok).toBe(false);
  expect(toolCalls().slice(2)).toMatchObject(
    refused.map(([path_kind]) => ({ tool_name: "org_placement_denied", path_kind })),
  );
  expect(sharedFiles(dir)).toEqual(before);
});

test("malformed arguments name their fault, and the server goes on", async () => {
  const { as, items } = scene();
  const ann = await as("ann");
  const cases = [
    ["send_to_agent", { agent_id: 7, prompt: "p" }, "agent_id"],
    ["send_to_agent", { agent_id: "bob", prompt: " " }, "prompt: must not be empty"],
    ["send_to_agent", { agent_id: "bob", prompt: "a\0b" }, "NUL"],
    ["send_to_agent", { agent_id: "bob", prompt: "x".repeat(2 ** 20) }, "1 MiB"],
    ["send_to_agent", { agent_id: "cho", prompt: "p", sender: "ceo" }, "sender"],
    ["create_task", { goal: "g", steps: [] }, "steps"],
    ["schedule_task", { cron: "61 * * * *", task: "t" }, "cron line"],
    ["schedule_task", { cron: "0 9 * * *", task: "t", cron_timezone: "Mars/Base" }, "time zone"],
  ];
  for (const [tool, args, cause] of cases)
    expect(await ann.call(tool, args)).toMatchObject({ ok: false, text: expect.stringContaining(cause) });
  await expect(ann.call("no_such_tool")).rejects.toThrow("no tool named");
  expect((await ann.sdk.listTools()).tools.every(({ inputSchema }) => inputSchema.type === "object")).toBe(true);
  expect(await items()).toEqual([]);
});

test("default names the main agent in the org's tools too, unless that agent is hidden", async () => {
  const { as } = scene({ agents: [{ id: "boss", role: "main" }, { id: "ann", reports_to: "boss" }, { id: "solo" }] });
  const [boss, ann, solo] = [await as("boss"), await as("ann"), await as("solo")];
  expect((await boss.call("agent_update", { agent_id: "default", display_name: "Bo" })).ok).toBe(true);
  expect((await ann.call("agent_status", { agent_id: "default" })).value).toMatchObject({
    id: "boss",
    display_name: "Bo",
  });
  expect((await solo.call("agent_status", { agent_id: "default" })).text).toBe(
    '"default" was not found or not visible.',
  );
});
