import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { catchUp } from "@/lib/changes/catch-up";
import { changeHooks, installChangeHooks } from "@/lib/changes/hooks";
import { createToken } from "@/lib/operations/accounts";
import { listHistory, undoChange } from "@/lib/operations/history";
import { importCsv } from "@/lib/operations/import";
import { openHome } from "../support/open-home";

test("a removal that stops between two transactions is finished, and recorded once", async () => {
  const { run, instance } = openHome();
  const ids = ["one", "two", "three"];
  const { change_id } = await run(importCsv, { file: Buffer.from(["id", ...ids].join("\n")) });
  for (const agent of ids) await run(createToken, { name: agent, role: "agent", agent });
  const live = async () =>
    (await instance.db.selectFrom("tokens").select("agent").where("revoked_at", "is", null).execute()).length;

  // The first removal is slow enough to be committed by itself, and the second fails.
  const hooks = changeHooks();
  onTestFinished(() => installChangeHooks(hooks));
  let calls = 0;
  const endAccess = async () => (++calls === 1 ? sleep(60) : Promise.reject(new Error("cut short")));
  installChangeHooks([...hooks, { endAccess }]);
  await expect(run(undoChange, { id: change_id })).rejects.toThrow("cut short");
  expect(await live()).toBe(2);

  installChangeHooks(hooks);
  await catchUp(instance);
  expect(await live()).toBe(0);
  expect((await run(listHistory)).items.map(({ action }) => action)).toEqual(["undo", "import_csv"]);
  expect(instance.home.snapshot().seen.suspended.size).toBe(0);
});
