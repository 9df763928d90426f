import { existsSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { BATCH } from "@/lib/dispatch/batches";
import { Retention } from "@/lib/dispatch/retention";
import { createPlan, listPlans } from "@/lib/operations/plans";
import { createTask, listTasks, updateTask } from "@/lib/operations/tasks";
import { listWork } from "@/lib/operations/work";
import { enqueue } from "@/lib/queue/enqueue";
import { write } from "../support/home";
import { dispatcher, eventually, scene, SENT } from "./scene";

const DAY_MS = 24 * 60 * 60 * 1000;

function setClock(days) {
  vi.useFakeTimers({ toFake: ["Date"], now: vi.getRealSystemTime() + days * DAY_MS });
  onTestFinished(() => void vi.useRealTimers());
}

function office() {
  const home = scene();
  const add = (prompt, more) => enqueue(home.instance.db, { ...SENT, prompt, ...more });
  const ended = (prompt, more) => add(prompt, { state: "done", finished_at: new Date().toISOString(), ...more });
  const left = async () => (await home.items()).map(({ summary }) => summary);
  const passes = () => home.securityRows().filter(({ event_type }) => event_type === "retention_applied");
  return { ...home, add, ended, left, passes };
}

test("only what ended long ago goes, and nothing that open work needs", async () => {
  const { dir, instance, run, settings, dispatch, add, ended, left, passes } = office();
  const plan = (goal, ...scripts) =>
    run(createPlan, {
      goal,
      steps: scripts.map((script, index) => ({ agent: "cho", description: `${script} # ${goal} ${index + 1}\nexit` })),
    });
  async function task(title, status) {
    const { id } = await run(createTask, { title, assigned_to: "bob" });
    await run(updateTask, { id, status });
    return { source: "task", source_id: id };
  }
  settings({ runner: ["/bin/sh"] });
  setClock(-40);
  await plan("done", "true");
  await plan("stopped", "true", "false");
  await plan("late", "true", "true", "true");
  await plan("running", "true", "true", "true", "true");
  await dispatch();
  await dispatch();
  for (let index = 0; index <= 2 * BATCH; index++) await ended("old");
  await ended("run of an old task", await task("old", "done"));
  await ended("run of an open task", { ...(await task("open", "blocked")), state: "failed" });
  await add("open run", { ...(await task("with an open run", "done")), state: "running" });
  write(dir, "tool_calls.jsonl.old", `${JSON.stringify({ timestamp: new Date(), tool_name: "send_to_agent" })}\n`);
  utimesSync(join(dir, "tool_calls.jsonl.old"), new Date(), new Date());
  setClock(0);
  await dispatch();
  await ended("recent");
  await task("recent", "cancelled");
  const before = await left();

  const retention = new Retention(instance);
  await retention.round();
  expect([await left(), passes()]).toEqual([before, []]);
  settings({ retention_days: 30 });
  await retention.round();

  const staying = before.filter((summary) => !/old|done 1/.test(summary));
  expect([await left(), staying.length]).toEqual([staying, 12]);
  expect((await run(listWork)).counts).toMatchObject({ done: 8, failed: 2 });
  expect((await run(listPlans)).items.map(({ goal }) => goal)).toEqual(["running", "late", "stopped"]);
  expect((await run(listTasks)).items.map(({ title }) => title)).toEqual(["recent", "with an open run", "open"]);
  expect(existsSync(join(dir, "tool_calls.jsonl.old"))).toBe(false);
  expect(passes()).toMatchObject([{ details: { work: 2 * BATCH + 3, tasks: 1, plans: 1, logs: 1 } }]);
});

test("a clock that is a year ahead for a moment removes nothing", async () => {
  const { instance, settings, ended, left } = office();
  await ended("recent");
  const retention = new Retention(instance);
  await retention.round();
  settings({ retention_days: 30 });
  setClock(365);
  await retention.round();
  expect(await left()).toEqual(["recent"]);
});

test("orgate dispatch applies it", async () => {
  const { dir, settings, ended, left } = office();
  await ended("old", { finished_at: new Date(Date.now() - 2 * DAY_MS).toISOString() });
  await ended("recent");
  settings({ retention_days: 1 });
  dispatcher(dir);
  await eventually(left).toEqual(["recent"]);
});
