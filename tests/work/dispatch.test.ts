import { spawnSync } from "node:child_process";
import { realpathSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { removeAgent } from "@/lib/operations/agents";
import { describeAgent } from "@/lib/operations/agents/get-agent";
import { assignWork, cancelWork, retryWork } from "@/lib/operations/work";
import { queueWork } from "@/lib/operations/work/queue-work";
import { agentActor } from "../support/context";
import { read, write } from "../support/home";
import { orgate } from "../support/processes";
import { dispatcher, eventually, PAIRED, scene, shell } from "./scene";

/** The runner is a shell, so each prompt is the script of its own run. */
function withShell(more = {}) {
  const home = scene(PAIRED);
  home.settings({ runner: ["/bin/sh"], ...more });
  const give = async (prompt, agent_id = "bob") => (await home.run(assignWork, { agent_id, prompt })).id;
  const send = async (from, target, run = {}) =>
    queueWork({ ...home.context, actor: { ...agentActor(from), ...run } }, "send_to_agent", {
      target,
      prompt: "echo ran",
    });
  return { ...home, give, send };
}

// Found by its command line, since a run has process ids of its own.
const SLEEP = `sleep 600.${process.pid}`;
const HANG = `${SLEEP} & wait`;
const isSleeping = () => spawnSync("ps", ["-eo", "args="]).stdout.toString().split("\n").includes(SLEEP);
const hasStarted = () => eventually(isSleeping).toBe(true);
const hasEnded = () => eventually(isSleeping).toBe(false);

test("the runner gets the work on stdin, the target's folder and the target's identity", async () => {
  const { dir, give, settings, item } = withShell();
  settings({
    runner: shell(
      'cat; echo; pwd -P; echo "$DUDUCLAW_AGENT_ID ${DUDUCLAW_AGENT_TOKEN-none} ${ORGATE_DELEGATION_ID-none}"; printf "a\\0b" >&2',
    ),
  });
  const id = await give("$(touch x) 你好");
  expect(orgate(dir, ["dispatch", "--once"], { env: { ORGATE_DELEGATION_ID: "stale" } })).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("done"),
  });
  const output = `$(touch x) 你好\n${realpathSync(join(dir, "agents/bob"))}\nbob none none\n`;
  expect(await item(id)).toMatchObject({ state: "done", exit_code: 0, output, error_output: "a\uFFFDb" });
});

test("revoking a pair after queueing stops the work, once, and a retry is decided again", async () => {
  const { send, revoke, dispatch, item, denials, run } = withShell();
  const { id } = await send("ann", "cho");
  revoke();
  await dispatch(2);
  expect(await item(id)).toMatchObject({
    state: "refused",
    reason: "different_department",
    sender: "ann",
    target: "cho",
    output: null,
  });
  expect(denials()).toMatchObject([{ agent_id: "cho", details: { path_kind: "dispatch", task_id: id } }]);
  expect((await run(retryWork, { id })).state).toBe("refused");
});

test("work waits while its agent is paused or a file is unreadable", async () => {
  const { dir, send, dispatch, item, denials, setStatus } = withShell();
  const { id } = await send("ann", "cho");
  for (const file of ["config.toml", "org.toml", "agents/cho/agent.toml", "orgate/settings.toml"]) {
    const good = read(dir, file);
    write(dir, file, "[broken");
    await dispatch().catch((error) => expect(error.message).toContain("settings.toml"));
    expect(await item(id)).toMatchObject({ state: "queued", message: expect.any(String) });
    write(dir, file, good);
  }
  setStatus("cho", "paused");
  await dispatch();
  expect(await item(id)).toMatchObject({ state: "queued", message: "cho is not active." });
  setStatus("cho", "active");
  await dispatch();
  expect([(await item(id)).output, denials()]).toEqual(["ran\n", []]);
});

test("work from outside waits too while config.toml, which holds the trust in A2A, is unreadable", async () => {
  const { dir, context, dispatch, item } = withShell();
  const trusting = "[acp]\ntrusted = true\n";
  write(dir, "config.toml", trusting);
  const { id } = await queueWork(context, "a2a", { target: "bob", prompt: "echo ran" });
  write(dir, "config.toml", "[broken");
  await dispatch();
  expect(await item(id)).toMatchObject({ state: "queued", message: expect.stringContaining("config.toml") });
  write(dir, "config.toml", trusting);
  await dispatch();
  expect((await item(id)).output).toBe("ran\n");
});

test("a run that floods or fails gets its own error and harms no other", async () => {
  const { give, dispatch, item } = withShell({ max_output_bytes: 1000 });
  const ids = [
    await give("yes"),
    await give("exit 3"),
    await give(`exit 0\n${"#".repeat(150_000)}`),
    await give("sleep 600 & echo left"),
  ];
  await dispatch();
  expect(await Promise.all(ids.map(item))).toMatchObject([
    { state: "failed", reason: "output_limit", output: "y\n".repeat(500) },
    { state: "failed", reason: "exit_code", exit_code: 3 },
    { state: "done" },
    { state: "done", output: "left\n" },
  ]);
});

test("a run that hangs is stopped, even if it ignores the first signal", async () => {
  const { give, dispatch, item } = withShell({ run_timeout_seconds: 0.5 });
  const id = await give("trap '' TERM; sleep 600");
  await dispatch();
  expect(await item(id)).toMatchObject({ state: "failed", reason: "timed_out" });
});

test("a missing runner is named, and the work can be retried", async () => {
  const { give, dispatch, item, settings, run } = withShell({ runner: ["no-such-runner"] });
  const id = await give("echo ran");
  await dispatch();
  expect(await item(id)).toMatchObject({
    state: "failed",
    message: expect.stringMatching(/no-such-runner.*not found/),
  });
  settings({ runner: ["/bin/sh"] });
  await run(retryWork, { id });
  await dispatch();
  expect(await item(id)).toMatchObject({ state: "done", attempt: 2, reason: null });
});

test("three dispatchers run each item once, and keep to one cap", async () => {
  const { dir, give } = withShell({ max_concurrent_runs: 2, max_runs_per_agent: 4 });
  for (let index = 0; index < 12; index++) await give(`echo +${index} >> log; sleep 0.05; echo - >> log`);
  await Promise.all([1, 2, 3].map(() => dispatcher(dir, "--once").exited));
  const lines = read(dir, "agents/bob/log").trim().split("\n");
  expect(lines.filter((line) => line !== "-").toSorted()).toEqual(
    Array.from({ length: 12 }, (_, index) => `+${index}`).toSorted(),
  );
  let running = 0;
  expect(Math.max(...lines.map((line) => (running += line === "-" ? -1 : 1)))).toBeLessThanOrEqual(2);
});

test("after kill -9 the run is interrupted and its runner ended, and queued work goes on", async () => {
  const { dir, give, item } = withShell({ max_concurrent_runs: 1 });
  const [cut, next] = [await give(`echo once >> log; ${HANG}`), await give("echo ran")];
  const { child, exited } = dispatcher(dir);
  await hasStarted();
  child.kill("SIGKILL");
  await exited;
  await dispatcher(dir, "--once").exited;
  expect([(await item(cut)).state, (await item(next)).state, read(dir, "agents/bob/log")]).toEqual([
    "interrupted",
    "done",
    "once\n",
  ]);
  await hasEnded();
});

test.each(["cancelled", "interrupted"])("a run that is %s takes its child processes with it", async (state) => {
  const { dir, give, item, run } = withShell();
  const id = await give(HANG);
  const { child, exited } = dispatcher(dir);
  await hasStarted();
  if (state === "cancelled") await run(cancelWork, { id });
  else await Promise.all([child.kill("SIGTERM"), exited]);
  await hasEnded();
  expect((await item(id)).state).toBe(state);
});

test("depth is carried from a run to the work that it sends", async () => {
  const { send, dispatch, item, settings } = withShell();
  settings({ runner: shell('printf "$ORGATE_WORK_ID"') });
  let work;
  for (let depth = 1; depth <= 5; depth++) {
    const sent = await send(...(depth % 2 ? ["ann", "bob"] : ["bob", "ann"]), { work });
    await dispatch();
    work = (await item(sent.id)).output;
  }
  await expect(send("bob", "ann", { work })).rejects.toMatchObject({ code: "depth_exceeded" });
});

test("removing an agent cancels what it sent and what it was sent", async () => {
  const { send, run, context, items } = withShell();
  await send("bob", "ann");
  await send("ann", "bob");
  await send("ann", "intern");
  await run(removeAgent, { id: "bob", revision: describeAgent(context, "bob").revision });
  expect((await items()).map(({ state }) => state)).toEqual(["cancelled", "cancelled", "queued"]);
});

test("a denial still denies when its row cannot be written", async () => {
  const { dir, send, items } = withShell();
  const logged = vi.spyOn(console, "error").mockImplementation(() => {});
  onTestFinished(() => logged.mockRestore());
  write(dir, "tool_calls.jsonl/in-the-way", "");
  await expect(send("bob", "cho")).rejects.toMatchObject({ code: "delegation_denied" });
  expect(await items()).toEqual([]);
  expect(logged).toHaveBeenCalledOnce();
});
