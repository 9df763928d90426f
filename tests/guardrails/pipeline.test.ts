import { expect, test } from "vitest";
import { catchUp } from "@/lib/changes/catch-up";
import { prepare } from "@/lib/changes/prepare";
import { writeJournal } from "@/lib/changes/steps/journal";
import { changePairs } from "@/lib/operations/delegation";
import { createGuardrail, deleteGuardrail, listGuardrails, updateGuardrail } from "@/lib/operations/guardrails";
import { listHistory, undoChange } from "@/lib/operations/history";
import { writeGuardrail } from "@/lib/store/guardrails";
import { managerOf } from "../support/context";
import { readRows } from "../support/home";
import { openHome } from "../support/open-home";

const RULE = { kind: "never", from: { type: "department", name: "sales" }, to: { type: "department", name: "ops" } };
const rules = async (run) => (await run(listGuardrails)).items;

test("a preview says whether the rule holds and writes nothing, and a save insists on what it said", async () => {
  const { run } = openHome();
  const preview = await run(createGuardrail, { ...RULE, dry_run: true });
  expect(preview).toMatchObject({ edit_count: 1, file_count: 0, notices: [{ code: "guardrail_holds" }] });
  expect(await rules(run)).toEqual([]);

  await run(changePairs, { add: [["ann", "cho"]] });
  await expect(run(createGuardrail, { ...RULE, reviewed: preview.fingerprint })).rejects.toMatchObject({
    code: "stale_review",
  });
  const { notices, fingerprint } = await run(createGuardrail, { ...RULE, dry_run: true });
  expect(notices[0].message).toContain("ann may delegate to cho");
  expect(await run(createGuardrail, { ...RULE, reviewed: fingerprint })).toMatchObject({ state: "broken" });
});

test("every edit is in the history and can be undone, and a deleted rule comes back the same", async () => {
  const { dir, run } = openHome();
  const created = await run(createGuardrail, { ...RULE, note: "Audit" });
  const [original] = await rules(run);
  expect(created).toMatchObject(original);
  expect(await run(updateGuardrail, created)).toMatchObject({ ...original, change_id: null });

  const changed = await run(updateGuardrail, { ...created, kind: "always" });
  await expect(run(undoChange, { id: created.change_id })).rejects.toMatchObject({ code: "conflict" });
  await run(undoChange, { id: changed.change_id });
  const deleted = await run(deleteGuardrail, { id: created.id, note: "Tidying" });
  await run(undoChange, { id: deleted.change_id });
  expect(await rules(run)).toEqual([original]);

  expect((await run(listHistory)).items.map(({ action, note }) => [action, note]).reverse()).toEqual([
    ["create_guardrail", "Audit"],
    ["update_guardrail", "Audit"],
    ["undo", null],
    ["delete_guardrail", "Tidying"],
    ["undo", null],
  ]);
  expect(readRows(dir, "security_audit.jsonl").map(({ event_type }) => event_type)).toEqual(
    ["created", "changed", "changed", "deleted", "created"].map((event) => `guardrail_${event}`),
  );
  const manager = managerOf("ceo");
  expect((await run(listHistory, {}, manager)).items).toEqual([]);
  await expect(run(undoChange, { id: created.change_id }, manager)).rejects.toMatchObject({ code: "not_found" });
});

test("a deleted rule does not come back beside a newer one on the same two", async () => {
  const { run } = openHome();
  const { id } = await run(createGuardrail, RULE);
  const { change_id } = await run(deleteGuardrail, { id });
  expect((await run(createGuardrail, { ...RULE, kind: "always" })).id).toBe(id + 1);
  await expect(run(undoChange, { id: change_id })).rejects.toMatchObject({ code: "guardrail_exists" });
});

test.each([false, true])("a crash is made good once (the rule was written: %s)", async (written) => {
  const { dir, run, instance, context } = openHome();
  await catchUp(instance);
  const { steps, edits, action } = await prepare(context, (snapshot) => createGuardrail.plan(context, snapshot, RULE));
  const record = { uid: "one", at: new Date().toISOString(), actor: "a", role: "admin", via: "api", action, edits };
  writeJournal(dir, { steps, record });
  if (written) await writeGuardrail(instance.db, edits[0]);
  await catchUp(instance);
  await catchUp(instance);
  expect(await rules(run)).toMatchObject([RULE]);
  expect((await run(listHistory)).items).toMatchObject([{ action: "create_guardrail" }]);
});
