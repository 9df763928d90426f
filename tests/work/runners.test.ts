import { spawnSync } from "node:child_process";
import { existsSync, realpathSync, renameSync, rmSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { Dispatcher } from "@/lib/dispatch/dispatcher";
import { inspect } from "@/lib/home/connect/connection";
import { runnerOf } from "@/lib/home/runners";
import { readSettingsFile } from "@/lib/home/settings-file";
import { sendOutsideWork } from "@/lib/operations/access/outside-work";
import { describeAgent } from "@/lib/operations/agents/get-agent";
import { setStatus, updateAgent } from "@/lib/operations/agents";
import { checkWork } from "@/lib/operations/doctor/checks/work";
import { createGrant } from "@/lib/operations/grants";
import { editSettings, getSettings } from "@/lib/operations/settings";
import { assignWork, getDispatchStatus } from "@/lib/operations/work";
import { inHours } from "../grants/scene";
import { agentActor } from "../support/context";
import { read, SECRET, temporaryFolder, write } from "../support/home";
import { orgate, ORGATE_BIN } from "../support/processes";
import { eventually, scene, shell, unconfined } from "./scene";

afterEach(() => void vi.unstubAllEnvs());

/** The runner is a shell, so each prompt is the script of its own run. */
function withShell(runner = {}) {
  const home = scene();
  home.settings({ runner: "sh", runners: { sh: { command: ["/bin/sh"], ...runner } } });
  const give = async (prompt, more = {}) => (await home.run(assignWork, { agent_id: "bob", prompt, ...more })).id;
  async function outcome(prompt, more?) {
    const id = await give(prompt, more);
    await home.dispatch();
    return home.item(id);
  }
  async function startWaiting() {
    const id = await give("touch started; until [ -e go ]; do sleep 0.02; done; cat agent.toml; ! touch agent.toml");
    const dispatcher = new Dispatcher(home.instance);
    onTestFinished(() => dispatcher.stop());
    await dispatcher.round();
    await eventually(() => existsSync(join(home.dir, "agents/bob/started"))).toBe(true);
    return id;
  }
  return { ...home, give, outcome, startWaiting };
}

function outsideFolder() {
  const folder = realpathSync(temporaryFolder());
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

test("each agent's work goes to its own runner, and that of an inbox stays there", async () => {
  const { settings, give, dispatch, items } = withShell();
  const runners = { other: { command: shell("printf other") } };
  const agents = { ann: { runner: "other" }, cho: { runner: "inbox" } };
  settings({ runner: shell("printf usual"), runners, agents });
  for (const agent_id of ["cho", "ann", "bob"]) await give("Hello", { agent_id });
  await dispatch();
  expect((await items()).map(({ state }) => state)).toEqual(["queued", "done", "done"]);
  settings({ runners, agents: { cho: { runner: "other" } } });
  await give("Hello");
  await dispatch();
  expect((await items()).map(({ state }) => state)).toEqual(["done", "done", "done", "queued"]);
});

test("a run has only the variables and paths that its runner lists", async () => {
  const [open, readable, closed] = [outsideFolder(), outsideFolder(), outsideFolder()];
  for (const folder of [readable, closed]) write(folder, "file", "there\n");
  vi.stubEnv("SERVER_SECRET", SECRET).stubEnv("CLAUDECODE", "1").stubEnv("CRM_KEY", "crm");
  const { outcome } = withShell({ env: ["CRM_*"], writable: [open], readable: [readable] });
  const { output } = await outcome(`echo "$CRM_KEY,$SERVER_SECRET,$CLAUDECODE"; touch ${open}/new ${readable}/new
    cat ${readable}/file ${closed}/file ../../identity.key ../../org.toml ../../orgate/settings.toml ../ann/agent.toml`);
  expect(output).toBe("crm,,\nthere\n");
  expect([open, readable].map((folder) => existsSync(join(folder, "new")))).toEqual([true, false]);
});

test("the script that a command begins with can be read, unless it is one of Orgate's files", async () => {
  const { dir, settings, outcome } = withShell();
  write(dir, "run.sh", "printf ran");
  settings({ runner: ["sh", "-e", join(dir, "run.sh")] });
  expect((await outcome("Hello")).output).toBe("ran");
  for (const file of ["identity.key", "config.toml", "orgate/settings.toml", "agents/ann/agent.toml"]) {
    settings({ runner: ["cat", join(dir, file)] });
    expect(await outcome("Hello")).toMatchObject({ state: "failed", output: "" });
  }
});

test("a run under a grant on a folder reads only that folder, and writes nothing", async () => {
  const { dir, run, outcome } = withShell();
  for (const file of ["shared/open/file", "shared/file", "agents/bob/file"]) write(dir, file, `${file}\n`);
  const resource_scope = { type: "Folder", id: join(realpathSync(dir), "shared/open") };
  const terms = { delegator: "ann", delegate: "bob", actions: ["tool.Read"], resource_scope, expires: inHours(1) };
  const { delegation_id } = await run(createGrant, terms);
  const { output } = await outcome("cat ../../shared/open/file ../../shared/file file; touch new", { delegation_id });
  expect([output, existsSync(join(dir, "agents/bob/new"))]).toEqual(["shared/open/file\n", false]);
});

test("a pause during a run reaches it without ending it, and its agent.toml stays frozen", async () => {
  const { dir, run, context, item, startWaiting } = withShell();
  const id = await startWaiting();
  for (const display_name of ["Bob of the much longer name", "B"])
    await run(updateAgent, { id: "bob", revision: describeAgent(context, "bob").revision, display_name });
  await run(setStatus, { id: "bob", status: "paused" });
  write(dir, "agents/bob/go", "");
  await eventually(() => item(id)).toMatchObject({ state: "done", output: read(dir, "agents/bob/agent.toml") });
  expect(read(dir, "agents/bob/agent.toml")).toMatch(/status = "paused".*[^\n]\n$/s);

  // With no run, the file is replaced in one step again.
  const { ino } = statSync(join(dir, "agents/bob/agent.toml"));
  await run(setStatus, { id: "bob", status: "active" });
  expect(statSync(join(dir, "agents/bob/agent.toml")).ino).not.toBe(ino);
});

test("a run whose agent.toml another program replaces is stopped", async () => {
  const { dir, item, startWaiting } = withShell();
  const id = await startWaiting();
  write(dir, "new.toml", read(dir, "agents/bob/agent.toml"));
  renameSync(join(dir, "new.toml"), join(dir, "agents/bob/agent.toml"));
  await eventually(() => item(id)).toMatchObject({ state: "failed", reason: "sandbox_broken" });
});

test("an agent is connected before its run, and its work waits, alone, while that cannot be done", async () => {
  const { dir, instance, give, outcome, dispatch, item, securityRows } = withShell({ runtime: "claude" });
  write(dir, "agents/bob/.mcp.json", "{ broken");
  const other = await give("true", { agent_id: "ann" });
  const held = await outcome("grep -c PreToolUse .claude/settings.json");
  expect(held).toMatchObject({ state: "queued", attempt: 0, message: expect.stringContaining(".mcp.json") });
  expect((await item(other)).state).toBe("done");
  expect(await checkWork(instance)).toMatchObject([{ code: "runner_held", agents: ["bob"] }]);

  write(dir, "agents/bob/.mcp.json", "{}");
  await dispatch();
  expect(await item(held.id)).toMatchObject({ state: "done", output: "1\n", message: null });
  expect(inspect({ dir, agent: "bob", runtime: "claude" }, null).protection).toBe("active");
  const connected = securityRows().filter(({ event_type }) => event_type === "agent_connected");
  expect(connected.map(({ agent_id }) => agent_id)).toEqual(["ann", "bob"]);
});

test("an agent that is only a row of org.toml gets a folder, and cannot write its own agent.toml", async () => {
  const { dir, outcome } = withShell();
  write(dir, "org.toml", `${read(dir, "org.toml")}\n[agents.row]\nreports_to = "ann"\ndepartment = "sales"\n`);
  expect(await outcome("touch notes && ! touch agent.toml", { agent_id: "row" })).toMatchObject({ state: "done" });
});

test("with no bubblewrap, work waits and says how to install it, unless its runner needs no sandbox", async () => {
  const { dir, give, item, settings, run, instance } = withShell();
  const id = await give("echo ran");
  const env = { PATH: outsideFolder() };
  orgate(dir, ["dispatch", "--once"], { env });
  expect(await item(id)).toMatchObject({ state: "queued", message: expect.stringContaining("install bubblewrap") });
  expect(orgate(dir, ["doctor"], { env }).stdout).toContain("install bubblewrap");
  expect(orgate(dir, ["run", "bob", "--", "/bin/true"], { env })).toMatchObject({ status: 2 });

  settings(unconfined(["/bin/sh"]));
  orgate(dir, ["dispatch", "--once"], { env });
  expect((await item(id)).output).toBe("ran\n");
  expect(await checkWork(instance)).toMatchObject([{ code: "runner_unconfined" }]);
  expect((await run(getDispatchStatus, {})).runners.at(-1)).toMatchObject({ sandbox: false, in_use: true });
});

test("the API chooses among runners, and neither defines nor shows one", async () => {
  const { dir, run, settings } = withShell();
  const remote = { a2a: `https://example.com/${SECRET}`, token: SECRET };
  settings({ runners: { open: { command: ["sh", SECRET], sandbox: false }, remote } });
  const edit = async (path, value, more = {}) =>
    run(editSettings, { revision: (await run(getSettings, {})).revision, changes: [{ path, value }], ...more });
  for (const key of ["command", "sandbox", "writable", "env", "runtime", "a2a", "token"])
    await expect(edit(["runners", "claude", key], false)).rejects.toMatchObject({ code: "edited_by_hand" });
  await expect(edit(["agents", "bob", "runner"], "sh")).rejects.toThrow("expected one of");

  const review = await edit(["agents", "bob", "runner"], "open", { dry_run: true });
  expect(JSON.stringify(review)).toContain("has no sandbox");
  await edit(["agents", "bob", "runner"], "remote");
  expect(read(dir, "orgate/settings.toml")).toContain('[agents.bob]\nrunner = "remote"');
  expect(JSON.stringify([review, await run(getSettings, {}), await run(getDispatchStatus, {})])).not.toContain(SECRET);
});

test("an agent cannot create another under an id that has a runner", async () => {
  const { dir, settings, as } = withShell();
  settings({ agents: { gone: { runner: "claude" } } });
  const ann = await as("ann");
  for (const name of ["gone", "fresh"]) await ann.call("create_agent", { name, display_name: name });
  expect(["gone", "fresh"].map((id) => existsSync(join(dir, "agents", id)))).toEqual([false, true]);
});

test.each([
  [`runner = "sh ${SECRET}"`, "name of a runner"],
  ["[runners.mine]\nenv = []", "expected command or a2a"],
  ["[runners.mine]\ncommand = []", "runners.mine.command"],
  ["[runners.inbox]\nsandbox = false", "built in"],
  [`[runners.mine]\na2a = "https://example.com"\ncommand = ["sh"]`, "a2a goes only with token"],
  [`[runners.mine]\na2a = "https://me:${SECRET}@example.com"`, "Use token"],
  [`[runners.mine]\na2a = "file:///${SECRET}"`, "http or https"],
  [`[runners.claude]\nenv = ["KEY=${SECRET}"]`, "name of a variable"],
  ['[runners.claude]\nwritable = ["repos"]', "full path"],
  ['[agents.bob]\nrunner = "constructor"', "agents.bob.runner"],
])("%j is refused with its cause, and is not quoted", (text, cause) => {
  expect(() => readSettingsFile(text)).toThrow(cause);
  expect(() => readSettingsFile(text)).not.toThrow(SECRET);
});

test("Codex drops its own sandbox only inside Orgate's", () => {
  const commandWith = (text) => runnerOf("/home", readSettingsFile(`runner = "codex"\n${text}`), "bob").command;
  expect(commandWith("")).toContain("--dangerously-bypass-approvals-and-sandbox");
  expect(commandWith("[runners.codex]\nsandbox = false")).toEqual(["codex", "exec", "--skip-git-repo-check"]);
});

test("orgate run is confined as the agent's runs are, and exits as its command does", () => {
  const open = outsideFolder();
  const home = withShell({ writable: [open] });
  const script = `echo "$DUDUCLAW_AGENT_ID"; cat; cat ../../org.toml; touch ${open}/new; exit 7`;
  const session = (agent) =>
    spawnSync(process.execPath, [ORGATE_BIN, "--home", home.dir, "run", agent, "--", "sh", "-c", script], {
      input: "typed",
      encoding: "utf8",
    });
  expect(session("bob")).toMatchObject({ status: 7, stdout: "bob\ntyped" });
  expect(existsSync(join(open, "new"))).toBe(true);
  home.setStatus("bob", "paused");
  for (const agent of ["bob", "nobody"]) expect(session(agent)).toMatchObject({ status: 2, stdout: "" });
});

test("a run can neither hold nor replace the lock that a pause takes, and git leaves Orgate's files alone", async () => {
  const { dir, give, outcome, instance, run } = withShell();
  const planted = join(outsideFolder(), "planted");
  const tries = ["rm agent.toml.lock", `ln -sf ${planted} agent.toml.lock`, "mv agent.toml.lock x"];
  const work = "mkdir -p .claude/plans && touch .claude/plans/a mine && git init -q && git add -A && git ls-files";
  expect(await outcome(`${tries.map((one) => `! ${one} && `).join("")}${work}`)).toMatchObject({
    state: "done",
    output: "mine\n",
  });

  await give("flock agent.toml.lock sh -c 'touch held; sleep 60'");
  const dispatcher = new Dispatcher(instance);
  onTestFinished(() => dispatcher.stop());
  await dispatcher.round();
  await eventually(() => existsSync(join(dir, "agents/bob/held"))).toBe(true);
  expect(await run(setStatus, { id: "bob", status: "paused" })).toMatchObject({ status: "paused" });

  symlinkSync(planted, join(dir, "agents/ann/agent.toml.lock"));
  await expect(run(setStatus, { id: "ann", status: "paused" })).rejects.toMatchObject({ code: "file_unwritable" });
  expect(existsSync(planted)).toBe(false);
});

test("under a grant on a folder, a runner keeps its own script, though it lists the script's folder", async () => {
  const { dir, settings, run, outcome } = withShell();
  const folder = outsideFolder();
  write(folder, "run.sh", `echo ran; ! cat ${folder}/other`);
  write(folder, "other", "out of scope");
  write(dir, "shared/a", "");
  settings({ runner: "sh", runners: { sh: { command: ["/bin/sh", join(folder, "run.sh")], readable: [folder] } } });
  const terms = {
    actions: ["tool.Read"],
    resource_scope: { type: "Folder", id: join(dir, "shared") },
    expires: inHours(1),
  };
  const { delegation_id } = await run(createGrant, { delegator: "ann", delegate: "bob", ...terms });
  expect(await outcome("Work", { delegation_id })).toMatchObject({ state: "done", output: "ran\n" });
});

test("an agent's sender learns that granted work has no runner, and may name its target over A2A", async () => {
  const { run, as } = scene();
  const terms = { actions: ["tool.Read"], resource_scope: { type: "Tool", id: "*" }, expires: inHours(1) };
  const { delegation_id } = await run(createGrant, { delegator: "ann", delegate: "bob", ...terms });
  const ann = await as("ann");
  const { task_id } = (await ann.call("send_to_agent", { agent_id: "bob", prompt: "Work", delegation_id })).value;
  expect((await ann.call("task_status", { task_id })).text).toContain("runner");

  const send = (agentId) =>
    run(sendOutsideWork, { agentId, text: "Work", messageId: agentId, wait: false }, agentActor("ann"));
  expect(await send("Sales Lead")).toMatchObject({ target: "sales-lead" });
  await expect(send("Ops Lead")).rejects.toMatchObject({ code: "delegation_denied" });
});
