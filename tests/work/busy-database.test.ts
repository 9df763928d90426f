import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import Database from "libsql";
import { expect, onTestFinished, test, vi } from "vitest";
import { Dispatcher } from "@/lib/dispatch/dispatcher";
import { assignWork } from "@/lib/operations/work";
import { completeWork, takeFromInbox } from "@/lib/operations/work/inbox";
import { agentActor } from "../support/context";
import { read, write } from "../support/home";
import { dispatcher, eventually, scene, shell } from "./scene";

/** A run that ends on `finish`, by when another connection holds the write lock. */
async function running() {
  const home = scene();
  const { dir, instance } = home;
  home.settings({ runner: shell("touch started; until [ -e go ]; do sleep 0.02; done; echo result; exit 3") });
  const { id } = await home.run(assignWork, { agent_id: "bob", prompt: "Work" });
  // So that a short hold outlasts as many waits as a long one would.
  instance.store.waitMs = 10;
  const other = new Database(join(dir, "orgate/orgate.db"));
  onTestFinished(() => void other.close());
  const hold = () => other.exec("pragma busy_timeout = 5000; begin immediate");
  const runFiles = () => readdirSync(join(dir, "orgate/runs"));
  async function finish() {
    await eventually(() => existsSync(join(dir, "agents/bob/started"))).toBe(true);
    hold();
    write(dir, "agents/bob/go", "");
    await eventually(() => runFiles().some((file) => file.endsWith(".json"))).toBe(true);
  }
  const asBob = { ...home.context, actor: agentActor("bob") };
  return { ...home, id, asBob, hold, finish, runFiles, release: () => other.exec("rollback") };
}

const RECORDED = { state: "failed", reason: "exit_code", exit_code: 3, output: "result\n" };

test("a run's result outlasts a lock that is held for longer than a write waits", async () => {
  const { id, instance, dispatch, finish, release, item, runFiles } = await running();
  const dispatched = dispatch();
  await finish();
  const tries = vi.spyOn(instance.db, "transaction");
  await eventually(() => tries.mock.calls.length).toBeGreaterThan(2);
  release();
  await dispatched;
  expect([await item(id), runFiles()]).toMatchObject([RECORDED, []]);
});

test("and the next dispatcher records it if this one is stopped meanwhile", async () => {
  const { id, instance, dispatch, finish, release, item, runFiles } = await running();
  const logged = vi.spyOn(console, "error").mockImplementation(() => {});
  onTestFinished(() => logged.mockRestore());
  const stopped = new Dispatcher(instance);
  await stopped.round();
  await finish();
  await stopped.stop();
  release();
  expect((await item(id)).state).toBe("running");
  await dispatch();
  expect([await item(id), runFiles()]).toMatchObject([RECORDED, []]);
});

test("or killed", async () => {
  const { dir, id, dispatch, finish, release, item } = await running();
  const { child, exited } = dispatcher(dir);
  await finish();
  await eventually(() =>
    readdirSync(join(dir, "orgate/runs"))
      .map((file) => read(dir, `orgate/runs/${file}`))
      .join(""),
  ).toContain("result");
  child.kill("SIGKILL");
  await exited;
  release();
  await dispatch();
  expect(await item(id)).toMatchObject(RECORDED);
});

test("an agent is told of success only for what is stored, and can try again", async () => {
  const { id, asBob, hold, release, item } = await running();
  const busy = { code: expect.stringContaining("BUSY") };
  hold();
  await expect(takeFromInbox(asBob)).rejects.toMatchObject(busy);
  release();
  expect((await takeFromInbox(asBob)).task_id).toBe(id);
  hold();
  await expect(completeWork(asBob, id, "mine", false)).rejects.toMatchObject(busy);
  release();
  expect(await completeWork(asBob, id, "mine", false)).toBe(true);
  expect(await item(id)).toMatchObject({ state: "done", output: "mine" });
});

test("what a run gave to tasks_complete is kept through a busy ending", async () => {
  const { id, instance, asBob, finish, release, item } = await running();
  const own = new Dispatcher(instance);
  await own.round();
  await completeWork(asBob, id, "mine", false);
  await finish();
  release();
  await eventually(() => item(id)).toMatchObject({ ...RECORDED, output: "mine" });
  await own.stop();
});
