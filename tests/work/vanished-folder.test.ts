import { existsSync, renameSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { perform, signingKey } from "@/lib/dispatch/perform";
import { settingsOf } from "@/lib/home/settings-file";
import { assignWork } from "@/lib/operations/work";
import { begin, workById } from "@/lib/queue/begin";
import { scene } from "./scene";

test("work whose agent's folder vanishes as it begins waits, and the folder is not made again", async () => {
  const { dir, instance, settings, run, dispatch, item } = scene();
  settings({ runner: ["/bin/cat"] });
  const { id } = await run(assignWork, { agent_id: "bob", prompt: "Hello" });
  const begun = await begin(instance.db, await workById(instance.db, id), "run");
  const [folder, away] = [join(dir, "agents/bob"), join(dir, "away")];
  const launch = { settings: settingsOf(dir).value, key: await signingKey(dir), runnerLock: 2 };

  renameSync(folder, away);
  await perform(instance, begun, { ...launch, signal: new AbortController().signal });
  expect(existsSync(folder)).toBe(false);
  expect(await item(id)).toMatchObject({ state: "queued", started_at: null });

  renameSync(away, folder);
  await dispatch();
  expect(await item(id)).toMatchObject({ state: "done", output: "Hello" });
});
