import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { parse } from "smol-toml";
import { expect, test } from "vitest";
import { createAccount, createToken, listAccounts, listTokens } from "@/lib/operations/accounts";
import * as agents from "@/lib/operations/agents";
import { checkDelegation, getDelegation } from "@/lib/operations/delegation";
import { agentActor, managerOf } from "../support/context";
import { read, replaceIn, sharedFiles, write } from "../support/home";
import { openHome } from "../support/open-home";
import { generateOrg, SMALL_ORG } from "../support/org";

function open(org) {
  const home = openHome(org);
  const get = (id) => home.run(agents.getAgent, { id });
  const withRevision = (operation) => async (id, input, actor) =>
    home.run(operation, { id, revision: (await get(id)).revision, ...input }, actor);
  return { ...home, get, update: withRevision(agents.updateAgent), remove: withRevision(agents.removeAgent) };
}

test("a move is written to org.toml and the mirror, and to nothing else", async () => {
  const { dir, update } = open();
  const before = sharedFiles(dir);
  await update("intern", { reports_to: "Bob" });
  const moved = (file) => before[file].replace('reports_to = "ann"', 'reports_to = "bob"');
  expect(sharedFiles(dir)).toEqual({
    ...before,
    "org.toml": moved("org.toml"),
    "agents/intern/agent.toml": moved("agents/intern/agent.toml"),
  });
});

test("editing one field promotes nothing from a mirror that has drifted", async () => {
  const { dir, update } = open();
  replaceIn(dir, "agents/bob/agent.toml", '"sales-lead"', '"ceo"');
  const bob = await update("bob", { display_name: "Robert", department: "ops" });
  expect(bob).toMatchObject({ reports_to: "sales-lead", file: { drift: { reports_to: "ceo", department: "ops" } } });
});

test.for([
  [{ reports_to: "intern" }, "loop: ann → intern → ann"],
  [{ reports_to: "ann" }, "loop: ann → ann"],
  [{ reports_to: "ghost" }, 'No employee is called "ghost"'],
  [{ display_name: "two\nlines" }, "control character"],
  [{ display_name: "名".repeat(129) }, "1 to 128"],
  [{ display_name: " " }, "1 to 128"],
  [{ department: "部".repeat(22) }, "64 bytes"],
  [{ reportsTo: "ceo" }, "reportsTo"],
  [{ department: "ops", revision: "old" }, "Someone else changed this"],
])("%j is refused, and no byte changes", async ([input, cause]) => {
  const { dir, update } = open();
  const before = sharedFiles(dir);
  await expect(update("ann", input)).rejects.toThrow(cause);
  expect(sharedFiles(dir)).toEqual(before);
});

test("of A under B and B under A at the same moment, one fails", async () => {
  const { update } = open();
  const results = await Promise.allSettled([
    update("bob", { reports_to: "cho" }),
    update("cho", { reports_to: "bob" }),
  ]);
  expect(results.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
});

test("a chain may be 20 hops long and no longer", async () => {
  const { run, update } = open(generateOrg(23, "deep"));
  await expect(run(agents.createAgent, { id: "low", reports_to: "agent-20" })).rejects.toThrow("21 levels");
  await expect(update("agent-21", { reports_to: "agent-19" })).rejects.toThrow("agent-22 would be 21 levels");
  expect((await update("agent-21", { reports_to: "agent-18" })).reports_to).toBe("agent-18");
});

test("a fault that is already there blocks neither other changes nor its own repair", async () => {
  const faulty = [
    { id: "a", reports_to: "b" },
    { id: "b", reports_to: "a" },
    { id: "lost", reports_to: "gone" },
  ];
  const { update } = open({ agents: [...SMALL_ORG.agents, ...faulty] });
  expect((await update("bob", { reports_to: "ann" })).reports_to).toBe("ann");
  expect((await update("lost", { reports_to: "gone", department: "ops" })).department).toBe("ops");
  expect((await update("a", { reports_to: "none" })).reports_to).toBe("");
});

test("a new department gets hyphens and says so, and one in use stays as it is", async () => {
  const { update } = open({ agents: [...SMALL_ORG.agents, { id: "old", department: "Old Guard" }] });
  expect(await update("ann", { department: " .R&D / 台北 " })).toMatchObject({
    department: "-R&D-台北",
    notices: [{ code: "department_hyphenated" }],
  });
  expect(await update("bob", { department: "Old Guard" })).toMatchObject({ department: "Old Guard", notices: [] });
});

test("a row's display_name wins and is kept current, and no row is given one", async () => {
  const { dir, get, update } = open();
  replaceIn(dir, "org.toml", "[agents.ann]\n", '[agents.ann]\ndisplay_name = "Annie"\n');
  expect((await get("ann")).display_name).toBe("Annie");
  await update("ann", { display_name: "Anna" });
  await update("bob", { display_name: "Robert" });
  expect(read(dir, "org.toml").match(/display_name.*/g)).toEqual(['display_name = "Anna"']);
  expect(read(dir, "agents/ann/agent.toml")).toContain('"Anna"');
});

test("naming an agent that has only a row creates its file", async () => {
  const { dir, update } = open();
  rmSync(join(dir, "agents/bob"), { recursive: true });
  await update("bob", { display_name: "Robert" });
  expect(parse(read(dir, "agents/bob/agent.toml")).agent).toMatchObject({
    display_name: "Robert",
    reports_to: "sales-lead",
  });
});

test("an agent with no row has no place until it is adopted", async () => {
  const { dir, get, run } = open();
  replaceIn(dir, "org.toml", /\[agents\.bob\]\n.*\n.*\n/, "");
  expect(await get("bob")).toMatchObject({ registered: false, reports_to: "", department: "" });
  expect(await run(agents.adoptAgent, { id: "bob" })).toMatchObject({ registered: true, reports_to: "sales-lead" });
});

test("an agent cannot pin itself in place by breaking its file, which is not overwritten", async () => {
  const { dir, update } = open();
  write(dir, "agents/bob/agent.toml", "[agent");
  expect(await update("bob", { department: "ops" })).toMatchObject({
    department: "ops",
    notices: [{ code: "mirror_skipped" }, { code: "impact_on_resuming" }],
  });
  await expect(update("bob", { display_name: "Robert" })).rejects.toThrow(
    "agents/bob/agent.toml is not valid TOML at line 1",
  );
  expect(read(dir, "agents/bob/agent.toml")).toBe("[agent");
});

test.for([
  ["Dashboard", "reserved"],
  ["standalone-x", "reserved"],
  ["Upper", "cannot be an id"],
  ["a-", "cannot be an id"],
  ["../x", "cannot be an id"],
  ["ann", "taken"],
])("the id %j is refused", ([id, cause]) => expect(open().run(agents.createAgent, { id })).rejects.toThrow(cause));

test("removing an agent hands on its reports, keeps its folder, and ends its pairs, tokens and managers", async () => {
  const { dir, get, run, remove } = open({
    ...SMALL_ORG,
    pairs: [
      ["cho", "sales-lead"],
      ["cho", "bob"],
    ],
  });
  await run(createToken, { role: "agent", agent: "sales-lead" });
  await run(createAccount, {
    email: "lead@example.com",
    password: "long enough",
    role: "manager",
    agent: "sales-lead",
  });
  await expect(remove("sales-lead")).rejects.toThrow("2 reports");
  await remove("sales-lead", { reassign_to: "ann" });

  expect([(await get("ann")).reports_to, (await get("bob")).reports_to]).toEqual(["ceo", "ann"]);
  expect(existsSync(join(dir, "agents/sales-lead"))).toBe(false);
  expect(read(dir, `agents/_trash/${readdirSync(join(dir, "agents/_trash"))[0]}/agent.toml`)).toContain("Sales Lead");
  expect((await run(getDelegation)).allow).toEqual([["cho", "bob"]]);
  expect((await run(listTokens)).items[0].revoked_at).not.toBeNull();
  expect((await run(listAccounts)).items[0].agent).toBeNull();

  await expect(run(agents.createAgent, { id: "sales-lead" })).rejects.toMatchObject({ code: "id_was_removed" });
  expect((await run(agents.createAgent, { id: "sales-lead", reuse_id: true })).reports).toEqual([]);
});

test("a bulk edit and a merge of departments are one change each", async () => {
  const { run, instance } = open();
  await run(agents.updateAgents, { ids: ["ann", "bob"], reports_to: "ops-lead" });
  expect(await run(agents.renameDepartment, { from: "sales", to: "ops" })).toMatchObject({ change_id: 2 });
  const { org } = instance.home.snapshot();
  expect([org.reportsOf("ops-lead"), org.departments()]).toEqual([["ann", "bob", "cho"], ["ops"]]);
});

const lead = managerOf("sales-lead");

test("a manager sees what its agent sees, and a hidden agent looks like a missing one", async () => {
  const { run } = open({ ...SMALL_ORG, pairs: [["sales-lead", "cho"]] });
  const { items } = await run(agents.listAgents, {}, lead);
  expect(items.filter(({ editable }) => editable).map(({ id }) => id)).toEqual(["ann", "bob", "intern"]);
  expect(items.at(-1)).toMatchObject({ id: "cho", reports_to: null });
  expect(JSON.stringify(items)).not.toContain("ops-lead");
  for (const id of ["ops-lead", "ghost"])
    await expect(run(agents.getAgent, { id }, lead)).rejects.toThrow(`"${id}" was not found or not visible.`);
});

test.for([
  ["intern", { reports_to: "bob", department: "sales", display_name: "Junior" }, 200],
  ["ann", { department: "" }, 200],
  ["ann", { department: "brand-new" }, 200],
  ["ann", { department: "ops" }, 403],
  ["ann", { reports_to: "ceo" }, 403],
  ["ann", { reports_to: "" }, 403],
  ["sales-lead", { department: "ops" }, 403],
  ["sales-lead", { display_name: "Boss" }, 403],
  ["ceo", { display_name: "Nobody" }, 403],
  ["cho", { display_name: "Hidden" }, 404],
])("the sales manager changing %s with %j gets %i", async ([id, input, status]) => {
  expect(
    await open()
      .update(id, input, lead)
      .then(
        () => 200,
        (error) => error.status,
      ),
  ).toBe(status);
});

test("a manager neither creates nor removes", async () => {
  const { run, remove } = open();
  await expect(run(agents.createAgent, { id: "extra" }, lead)).rejects.toMatchObject({ code: "beyond_reach" });
  await expect(remove("bob", {}, lead)).rejects.toMatchObject({ code: "beyond_reach" });
});

test("a manager who edits their own agent is told who can", async () => {
  await expect(open().update("sales-lead", { department: "ops" }, lead)).rejects.toMatchObject({
    message: expect.stringContaining("only someone above it or an admin"),
    details: undefined,
  });
});

test("a field that is left out is called required, in both languages", async () => {
  await expect(open().run(agents.createAgent, {})).rejects.toMatchObject({
    text: { en: "id: Required.", zh: "id: 必填。" },
  });
});

test("an agent's child is below it and can do no more than it", async () => {
  const { dir, run } = open();
  replaceIn(dir, "agents/ann/agent.toml", "can_schedule_tasks = true", "can_schedule_tasks = false");
  replaceIn(dir, "agents/ann/agent.toml", "[model]", '[capabilities]\ndenied_tools = ["Bash"]\n[model]');
  expect((await run(agents.createAgent, { id: "kid" }, agentActor("ann"))).reports_to).toBe("ann");
  expect(parse(read(dir, "agents/kid/agent.toml"))).toMatchObject({
    capabilities: { denied_tools: ["Bash"] },
    permissions: { can_schedule_tasks: false, can_create_agents: false },
  });
});

test("an agent cannot promote itself, even under open, or take an id or name that means someone else", async () => {
  const org = {
    agents: [...SMALL_ORG.agents, { id: "w1", reports_to: "gone" }],
    pairs: [["cho", "paired"]],
    policy: "open",
  };
  const { run, update, remove } = open(org);
  const ann = agentActor("ann");
  await remove("bob");
  const attempts = [
    ...["gone", "paired", "bob"].map((id) => () => run(agents.createAgent, { id }, ann)),
    () => run(agents.createAgent, { id: "spy", reports_to: "ceo" }, ann),
    () => run(agents.createAgent, { id: "spy", department: "ops" }, ann),
    () => update("ann", { reports_to: "ceo" }, ann),
    () => update("ann", { display_name: "CHIEF" }, ann),
  ];
  for (const attempt of attempts) await expect(attempt()).rejects.toMatchObject({ code: "beyond_reach" });
  expect((await update("ann", { display_name: "Anna" }, ann)).display_name).toBe("Anna");
});

test("a manager cannot find out a hidden manager by guessing, or from a revision", async () => {
  const { run, update } = open({ ...SMALL_ORG, pairs: [["ann", "cho"]] });
  const ann = managerOf("ann");
  const seen = await run(agents.getAgent, { id: "cho" }, ann);
  expect(seen.reports_to).toBeNull();
  for (const reports_to of ["ops-lead", "nobody"]) {
    const guess = run(agents.updateAgent, { id: "cho", reports_to, revision: seen.revision }, ann);
    await expect(guess).rejects.toMatchObject({ code: "unknown_agent" });
  }
  await run(agents.createAgent, { id: "secret", reports_to: "ceo" });
  await update("cho", { reports_to: "secret" });
  expect(await run(agents.getAgent, { id: "cho" }, ann)).toEqual(seen);
  const approved = await run(agents.updateAgent, { id: "cho", display_name: "Cho", revision: seen.revision });
  expect(approved).toMatchObject({ display_name: "Cho", reports_to: "secret" });
});

test.each([undefined, "ann"])("a manager's removal tells nothing of hidden reports (to %s)", async (reassign_to) => {
  const { remove } = open({ ...SMALL_ORG, agents: SMALL_ORG.agents.toReversed() });
  await expect(remove("ceo", { reassign_to }, managerOf("ann"))).rejects.toMatchObject({
    status: 403,
    message: "You can ask to remove only employees below ann.",
  });
});

test.each(["\u200b", "\u3164", "\u2060 \ufe0f"])("the invisible display name %j is refused", async (display_name) => {
  await expect(open().update("ann", { display_name })).rejects.toMatchObject({ code: "invalid_display_name" });
});

test("an agent can be sent back as it was read, but its status cannot be set that way", async () => {
  const { run, get } = open();
  const read = await get("ann");
  expect(await run(agents.updateAgent, { ...read, department: "ops" })).toMatchObject({ department: "ops" });
  const paused = run(agents.updateAgent, { ...(await get("ann")), status: "paused" });
  await expect(paused).rejects.toThrow("status is set in agent.toml");
});

test("a pause changes one value, holds from the next decision, and is for admins", async () => {
  const { dir, run } = open();
  const before = sharedFiles(dir);
  const pause = (actor?) => run(agents.setStatus, { id: "ann", status: "paused" }, actor);
  await expect(pause(lead)).rejects.toMatchObject({ code: "forbidden" });
  expect(await pause()).toMatchObject({ status: "paused" });
  expect((await pause()).change_id).toBeNull();
  const file = "agents/ann/agent.toml";
  expect(sharedFiles(dir)).toEqual({ ...before, [file]: before[file].replace('"active"', '"paused"') });
  expect(await run(checkDelegation, { from: "bob", to: "ann" })).toMatchObject({ reason: "agent_inactive" });
  await run(agents.setStatus, { id: "ann", status: "active" });
  expect(sharedFiles(dir)).toEqual(before);
});

test("an agent that DuDuClaw removed is not resumed", async () => {
  const { dir, run } = open();
  replaceIn(dir, "agents/ann/agent.toml", '"active"', '"deleted"');
  await expect(run(agents.setStatus, { id: "ann", status: "active" })).rejects.toMatchObject({ code: "other_status" });
});
