import { join } from "node:path";
import Database from "libsql";
import { expect, onTestFinished, test } from "vitest";
import { getGrant } from "@/lib/operations/grants";
import { addUsageLeftBehind } from "@/lib/store/grant-usage";
import { hookInput, runProgram } from "@/tests/guard/scene";
import { ORGATE_BIN } from "@/tests/support/processes";
import { openScene } from "./scene";

function holdLock(dir) {
  const other = new Database(join(dir, "orgate/orgate.db"));
  onTestFinished(() => void other.close());
  other.exec("begin immediate");
  return () => other.exec("commit");
}

test("a decision under a grant is answered while the database is locked, and counted once it is free", async () => {
  const { dir, instance, grant, ask, run } = openScene();
  const id = await grant();
  ask(id, { action: "first" });
  instance.store.waitMs = 1;
  const release = holdLock(dir);
  const actions = Array.from({ length: 9 }, (_, index) => `later${index}`);
  for (const action of actions) expect([ask(id).allowed, ask(id, { action }).allowed]).toEqual([true, false]);
  expect(await run(getGrant, { id })).toMatchObject({ uses: 0, refusals: 1 });
  release();
  await expect.poll(() => run(getGrant, { id })).toMatchObject({ uses: 9, refusals: 10 });
  ask(id, { action: "last" });
  const { recent_refusals } = await run(getGrant, { id });
  expect(recent_refusals.map(({ action }) => action)).toEqual(["last", ...actions.toReversed()]);
});

test("the hook answers while the database is locked, and its count is added later, once", async () => {
  const { dir, instance, grant, run } = openScene();
  const id = await grant({ actions: ["tool.WebFetch"], resource_scope: { type: "Tool", id: "*" } });
  const release = holdLock(dir);
  const argv = [process.execPath, ORGATE_BIN, "hook", "--agent", "research-agent", "--home", dir];
  const input = hookInput("WebFetch", { url: "https://example.com" }, join(dir, "agents/research-agent"));
  expect((await runProgram(argv, input, { ORGATE_DELEGATION_ID: id })).code).toBe(0);
  release();
  await Promise.all([addUsageLeftBehind(instance.store), addUsageLeftBehind(instance.store)]);
  expect(await run(getGrant, { id })).toMatchObject({ uses: 1 });
});
