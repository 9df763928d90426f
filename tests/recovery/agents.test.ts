import { appendFileSync, cpSync, existsSync, mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import {
  acceptLostFiles,
  assignWork,
  createAgent,
  endAgentAccess,
  getRecovery,
  listOrgVersions,
  restoreOrg,
  resumeAgents,
} from "@/lib/operations";
import { enqueue } from "@/lib/queue/enqueue";
import { read, replaceIn, write } from "../support/home";
import { orgate } from "../support/processes";
import { seenHome } from "./scene";

const dropRow = (dir, id) => replaceIn(dir, "org.toml", new RegExp(`\\[agents\\.${id}\\][^[]*`), "");
const states = async ({ items }) => (await items()).map(({ state }) => state);
const queue = ({ instance }, sender, target) =>
  enqueue(instance.db, {
    source: "bus",
    sender,
    target,
    prompt: "Work",
    depth: 1,
    by_autopilot: 0,
    delegation_id: null,
  });

async function expectEnded(home) {
  const [tokens, grants, schedules, work] = await home.held();
  expect([...tokens, ...grants].map(({ revoked_at }) => revoked_at)).toEqual([expect.any(String), expect.any(String)]);
  expect([schedules, work]).toMatchObject([[], [{ state: "cancelled" }]]);
  expect((await home.run(getRecovery)).agents).toEqual([]);
}

test.for(["agents/bob", "agents"])("a paused agent's work waits while %s is away", async (folder) => {
  const home = await seenHome();
  await home.run(assignWork, { agent_id: "bob", prompt: "Work" });
  home.setStatus("bob", "paused");
  await home.look();
  home.move(folder, "away");
  await home.dispatch();
  expect(orgate(home.dir, ["dispatch", "--once"]).status).toBe(0);
  expect(await states(home)).toEqual(["queued"]);
  expect(existsSync(join(home.dir, folder))).toBe(false);

  home.move("away", folder);
  await home.look();
  home.setStatus("bob", "active");
  await home.dispatch();
  expect(await states(home)).toEqual(["done"]);
});

test("git stash -u suspends a new agent, and git stash pop leaves all as before", async () => {
  const home = await seenHome();
  home.commitAll();
  await home.hire("dee");
  const token = await home.equip("dee");
  await queue(home, "dee", "ann");
  const before = await home.held();

  home.git("stash", "-u");
  for (const step of [home.dispatch, home.look, home.dispatch]) await step();
  expect(home.roleOf(token)).toBe("nobody");
  expect((await home.run(getRecovery)).agents).toMatchObject([{ id: "dee", cause: "gone", can_resume: false }]);
  await expect(home.run(resumeAgents, { agents: ["dee"] })).rejects.toMatchObject({ code: "not_back" });

  home.git("stash", "pop");
  expect(home.roleOf(token)).toBe("agent");
  await home.look();
  expect(await home.held()).toEqual(before);
  for (const type of ["agent_suspended", "agent_resumed"])
    expect(home.events(type)).toMatchObject([{ agent_id: "dee" }]);
});

test("work under a grant waits while the delegator is away", async () => {
  const home = await seenHome();
  await home.equip("bob");
  const [, [grant]] = await home.held();
  await home.run(assignWork, { agent_id: "bob", prompt: "Work", delegation_id: grant.id });
  home.move("agents/sales-lead", "away");
  dropRow(home.dir, "sales-lead");
  await home.dispatch();
  expect(await states(home)).toEqual(["done", "queued"]);
});

test("a hook that starts while agent.toml is away blocks a denied tool", async () => {
  const { dir, look, move } = await seenHome();
  appendFileSync(join(dir, "agents/bob/agent.toml"), '[capabilities]\ndenied_tools = ["WebSearch"]\n');
  await look();
  const hook = (tool_name) =>
    orgate(dir, ["hook", "--agent", "bob"], { input: JSON.stringify({ tool_name, tool_input: {}, cwd: dir }) }).status;
  expect([hook("TodoWrite"), hook("WebSearch")]).toEqual([0, 2]);
  move("agents/bob/agent.toml", "away");
  expect(hook("WebSearch")).toBe(2);
});

test("after ten minutes an admin chooses", async () => {
  const home = await seenHome();
  const token = await home.equip("bob");
  home.move("agents/bob", "away");
  await home.look();
  vi.setSystemTime(Date.now() + 601_000);
  onTestFinished(() => vi.useRealTimers());
  home.move("away", "agents/bob");
  await home.look();
  await home.dispatch();
  expect([home.roleOf(token), home.standing("bob"), await states(home)]).toEqual(["nobody", "inactive", ["queued"]]);
  expect((await home.run(getRecovery)).agents).toMatchObject([{ cause: "late", can_resume: true }]);

  await home.run(resumeAgents, { agents: ["bob"] });
  await home.dispatch();
  expect([home.roleOf(token), await states(home)]).toEqual(["agent", ["done"]]);
});

test("another agent that takes the id by hand inherits nothing", async () => {
  const home = await seenHome();
  const token = await home.equip("bob");
  home.move("agents/bob", "away");
  await home.look();
  cpSync(join(home.dir, "agents/ann"), join(home.dir, "agents/bob"), { recursive: true });
  for (const step of [home.dispatch, home.look, home.dispatch]) await step();
  expect([home.roleOf(token), await states(home)]).toEqual(["nobody", ["queued"]]);

  expect(orgate(home.dir, ["recover", "end", "bob"]).status).toBe(0);
  expect(home.standing("bob")).toBe("active");
  await expectEnded(home);
  await expect(home.run(endAgentAccess, { agents: ["bob"] })).rejects.toMatchObject({ code: "not_suspended" });
});

test("nor does one that an admin creates", async () => {
  const home = await seenHome();
  await home.equip("bob");
  rmSync(join(home.dir, "agents/bob"), { recursive: true });
  dropRow(home.dir, "bob");
  await expect(home.hire("bob")).rejects.toMatchObject({ code: "id_was_removed" });
  await home.run(createAgent, { id: "bob", reuse_id: true });
  expect(home.standing("bob")).toBe("active");
  await expectEnded(home);
});

test.for([true, false])("a removal by DuDuClaw ends it all (seen halfway: %s)", async (seenHalfway) => {
  const home = await seenHome();
  await home.equip("bob");
  dropRow(home.dir, "bob");
  if (seenHalfway) await home.look();
  mkdirSync(join(home.dir, "agents/_trash"));
  home.move("agents/bob", "agents/_trash/bob_20260101120000");
  await home.look();
  await expectEnded(home);
  expect(home.instance.home.snapshot().isExpected("bob")).toBe(false);
});

test("an earlier agent's folder in the trash is no removal", async () => {
  const home = await seenHome();
  write(home.dir, "agents/_trash/bob_20260101120000/agent.toml", "");
  await home.look();
  home.move("agents/bob", "away");
  await home.look();
  expect((await home.run(getRecovery)).agents).toMatchObject([{ id: "bob", cause: "no_folder" }]);
});

test("an agent goes on without its folder once an admin accepts that", async () => {
  const home = await seenHome();
  rmSync(join(home.dir, "agents/bob"), { recursive: true });
  await home.run(acceptLostFiles, { files: ["agents/bob/agent.toml"] });
  expect(home.standing("bob")).toBe("inactive");
  await home.run(resumeAgents, { agents: ["bob"] });
  await home.look();
  expect(home.standing("bob")).toBe("active");
});

test.for([
  ["emptied", () => ""],
  ["cut at a table", (text) => text.slice(0, text.indexOf("[agents.sales-lead]"))],
  ["cut inside a row", (text) => text.slice(0, text.indexOf("[agents.ann]\n") + "[agents.ann]\n".length)],
  ["without a manager's row", (text) => text.replace(/\[agents\.sales-lead\][^[]*/, "")],
])("work waits while org.toml is %s, and the earlier text comes back", async ([, damage]) => {
  const home = await seenHome();
  const text = read(home.dir, "org.toml");
  await queue(home, "ceo", "ann");
  write(home.dir, "org.toml", damage(text));
  for (const step of [home.dispatch, home.look, home.dispatch]) await step();
  expect(await states(home)).toEqual(["queued"]);

  const [earlier] = (await home.run(listOrgVersions)).items;
  if (earlier) expect(orgate(home.dir, ["org", "restore", "--to", String(earlier.id), "--yes"]).status).toBe(0);
  else await home.run(restoreOrg);
  expect(read(home.dir, "org.toml")).toBe(text);
  await home.dispatch();
  expect([await states(home), await home.run(getRecovery)]).toEqual([["done"], { files: [], agents: [] }]);
});
