import { existsSync, renameSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { perform } from "@/lib/dispatch/perform";
import { beginRun, endRun } from "@/lib/dispatch/run";
import { settingsOf } from "@/lib/home/settings-file";
import { createTask, getTask } from "@/lib/operations/tasks";
import { enqueue } from "@/lib/queue/enqueue";
import { scene, SENT } from "./scene";

test("work whose agent's folder vanishes as it begins waits, as does its task, and the folder is not made again", async () => {
  const { dir, instance, settings, run, dispatch, item } = scene();
  settings({ runner: ["/bin/cat"] });
  const task = await run(createTask, { title: "Greet", assigned_to: "bob" });
  const queued = await enqueue(instance.db, { ...SENT, source: "task", source_id: task.id, prompt: "Hello" });
  const launch = { settings: settingsOf(dir).value, runnerLock: 2 };
  const started = { id: "run", work_id: queued.id, agent: "bob" };
  const begun = await beginRun(instance, started, queued, launch.settings);
  const status = async () => (await run(getTask, { id: task.id })).status;
  expect(await status()).toBe("in_progress");

  const [folder, away] = [join(dir, "agents/bob"), join(dir, "away")];
  renameSync(folder, away);
  await endRun(instance, started, await perform(instance, begun, { ...launch, signal: new AbortController().signal }));
  expect(existsSync(folder)).toBe(false);
  expect([await item(queued.id), await status()]).toMatchObject([{ state: "queued", started_at: null }, "todo"]);

  renameSync(away, folder);
  await dispatch();
  expect([await item(queued.id), await status()]).toMatchObject([{ state: "done", output: "Hello" }, "done"]);
});
