import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { catchUp } from "@/lib/changes/catch-up";
import { prepare } from "@/lib/changes/prepare";
import { settingsOf } from "@/lib/home/settings-file";
import { getHistoryEntry, listHistory, undoChange } from "@/lib/operations/history";
import { editSettings, getSettings } from "@/lib/operations/settings";
import { managerOf } from "../support/context";
import { read, replaceIn, write } from "../support/home";
import { openHome } from "../support/open-home";

const FILE = "orgate/settings.toml";
const TEXT = `# Ours
runner = ["claude", "--key", "hunter2"]
max_concurrent_runs   = 2 # two cores

[tools.crm]
action = "crm.read"
resource_argument = "id"
`;

async function withSettings(text = TEXT) {
  const home = openHome();
  if (text) write(home.dir, FILE, text);
  await catchUp(home.instance);
  const inputFor = async (values) => ({
    revision: (await home.run(getSettings)).revision,
    changes: Object.entries(values).map(([key, value]) => ({ path: key.split("."), value })),
  });
  const set = async (values, options) => home.run(editSettings, { ...(await inputFor(values)), ...options });
  return { ...home, set, inputFor };
}

test("the fields follow the schema, and what could name a program is secret", async () => {
  const { run } = await withSettings();
  const { fields, values, secrets } = await run(getSettings);
  expect(Object.fromEntries(fields.map((field) => [field.key, field]))).toMatchObject({
    runner: { kind: "secret", default: null },
    run_timeout_seconds: { kind: "number" },
    max_concurrent_runs: { kind: "integer", default: 4, min: 1, max: 256, required: false },
    take_bus_queue: { kind: "switch", default: false },
    "tools.action": { kind: "text", path: ["tools", "*", "action"], required: true },
    "agents.max_concurrent": { kind: "integer", default: null },
  });
  expect(values).toContainEqual({ path: ["max_concurrent_runs"], value: 2 });
  expect(secrets).toEqual([["runner"]]);
});

test.each(["\n", "\r\n"])("a save changes only its own bytes, and an undo puts them back", async (lineEnd) => {
  const text = TEXT.replaceAll("\n", lineEnd);
  const { dir, run, set } = await withSettings(text);
  const { change_id } = await set({ max_concurrent_runs: 8, retention_days: 30, "agents.ann.max_concurrent": 3 });
  const expected = `${TEXT.replace("2 # two cores\n", "8 # two cores\nretention_days = 30\n")}\n[agents.ann]\nmax_concurrent = 3\n`;
  expect(read(dir, FILE)).toBe(expected.replaceAll("\n", lineEnd));
  await run(undoChange, { id: change_id });
  expect(read(dir, FILE)).toBe(text);
  expect((await run(listHistory)).items.map(({ action }) => action)).toEqual(["undo", "edit_settings"]);
  expect((await run(listHistory, {}, managerOf("ceo"))).items).toEqual([]);
});

test.each(["crm", "constructor", "__proto__"])("the file is made, and emptied, with the tool %s", async (tool) => {
  const { dir, run, set, instance } = await withSettings("");
  const { change_id } = await set({ [`tools.${tool}.action`]: "read" });
  expect(statSync(join(dir, FILE)).mode & 0o777).toBe(0o600);
  expect(settingsOf(dir).value.tools.get(tool)).toEqual({ action: "read" });
  await catchUp(instance);
  expect((await run(undoChange, { id: change_id })).notices).toMatchObject([{ code: "mapping_ends" }]);
  await catchUp(instance);
  expect(settingsOf(dir).value.tools.size).toBe(0);
  expect((await run(listHistory)).items).toHaveLength(2);
});

test("taking out the file's last key is not taken for a file that was cut short", async () => {
  const { dir, set } = await withSettings();
  await set({ "tools.crm.resource_argument": null });
  expect(settingsOf(dir).value.tools.get("crm")).toEqual({ action: "crm.read" });
});

test.each([
  [{ runner: "sh" }, "edited_by_hand"],
  [{ runner: null }, "edited_by_hand"],
  [{ "runner.0": "sh" }, "unknown_setting"],
  [{ "tools.crm": null }, "unknown_setting"],
  [{ max_concurrent_runs: 0 }, "invalid_settings"],
  [{ take_bus_queue: "true" }, "invalid_settings"],
  [{ "tools.crm.action": null }, "invalid_settings"],
  [{ "agents.nobody.max_concurrent": 2 }, "unknown_agent"],
])("%j is refused, and nothing is written", async (values, code) => {
  const { dir, set } = await withSettings();
  await expect(set({ retention_days: 9, ...values })).rejects.toMatchObject({ code });
  expect(read(dir, FILE)).toBe(TEXT);
});

test("a save on an old revision, and an undo of a value that has changed since, are refused", async () => {
  const { dir, run, set } = await withSettings();
  const { change_id, revision } = await set({ max_concurrent_runs: 3 });
  replaceIn(dir, FILE, "= 3", "= 5");
  await expect(set({ retention_days: 1 }, { revision })).rejects.toMatchObject({ code: "stale_revision" });
  await expect(run(undoChange, { id: change_id })).rejects.toThrow("max_concurrent_runs");
});

test("a runner's change is recorded without its value, and no undo touches it", async () => {
  const { dir, run, set, inputFor, instance, context } = await withSettings();
  replaceIn(dir, FILE, "hunter2", "hunter3");
  await catchUp(instance);
  write(dir, FILE, TEXT.replace("hunter2", "hunter4").replace("= 2", "= 6"));
  await catchUp(instance);
  const [mixed, alone] = (await run(listHistory)).items;
  expect(alone).toMatchObject({ action: "outside_edit", reversible: false });
  expect(alone.edits).toEqual([{ type: "secret_option", path: ["runner"], before: true, after: true }]);
  await expect(run(undoChange, { id: alone.id })).rejects.toMatchObject({ code: "secret_not_kept" });

  const undone = await run(undoChange, { id: mixed.id });
  expect(undone.notices).toMatchObject([{ code: "secret_stays" }]);
  expect(read(dir, FILE)).toBe(TEXT.replace("hunter2", "hunter4"));

  const values = { retention_days: 7, "tools.crm.action": null, "tools.crm.resource_argument": null };
  const input = await inputFor(values);
  const { steps, edits } = await prepare(context, (snapshot) => editSettings.plan(context, snapshot, input));
  const replies = [
    await set(values, { dry_run: true }),
    await set(values),
    await run(getHistoryEntry, { id: mixed.id }),
  ];
  expect(JSON.stringify([steps, edits, undone, replies])).not.toContain("hunter");
  const holders = readdirSync(dir, { recursive: true }).filter(
    (file) => statSync(join(dir, file)).isFile() && readFileSync(join(dir, file)).includes("hunter"),
  );
  expect(holders).toEqual([FILE]);
});
