import { mkdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { parse } from "smol-toml";
import { expect, test } from "vitest";
import { catchUp } from "@/lib/changes/catch-up";
import { createAgent, getAgent, removeAgent, updateAgents } from "@/lib/operations/agents";
import { changePairs } from "@/lib/operations/delegation";
import { listHistory, undoChange } from "@/lib/operations/history";
import { restoreOrg } from "@/lib/operations/recovery/restore-org";
import { AUDITOR, managerOf } from "../support/context";
import { read, replaceIn, sharedFiles, write } from "../support/home";
import { openHome } from "../support/open-home";

async function expectRefusal({ dir, run }, id, refusal, actor?) {
  const before = sharedFiles(dir);
  await expect(run(undoChange, { id }, actor)).rejects.toMatchObject(refusal);
  expect(sharedFiles(dir)).toEqual(before);
}

test("an undo can be previewed, restores the files' bytes, and is a change that can be undone", async () => {
  const home = openHome();
  const { dir, run } = home;
  const original = sharedFiles(dir);
  const moved = await run(updateAgents, { ids: ["ann", "bob"], department: "ops" });
  const changed = sharedFiles(dir);

  const { impact } = await run(undoChange, { id: moved.change_id, dry_run: true });
  expect(impact).toMatchObject({ gained: moved.impact.lost, lost: moved.impact.gained });
  expect(sharedFiles(dir)).toEqual(changed);

  await run(undoChange, { id: 1 });
  expect(sharedFiles(dir)).toEqual(original);
  expect((await run(listHistory)).items).toMatchObject([{ action: "undo", undoes: 1 }, { undone_by: 2 }]);
  await expectRefusal(home, 1, { code: "already_undone", status: 409 });

  await run(undoChange, { id: 2 });
  expect(sharedFiles(dir)).toEqual(changed);
  expect((await run(listHistory)).items.map(({ undone_by }) => undone_by)).toEqual([null, 3, null]);
});

test("an undo that no longer applies names the conflict and changes nothing", async () => {
  const home = openHome();
  await home.run(updateAgents, { ids: ["ann", "bob"], department: "ops" });
  await home.run(updateAgents, { ids: ["bob"], department: "legal" });
  await expectRefusal(home, 1, { status: 409, details: { conflicts: ["bob.department"] } });
});

test("an undo may not leave a report without its manager", async () => {
  const home = openHome();
  await home.run(createAgent, { id: "dee" });
  await home.run(updateAgents, { ids: ["bob"], reports_to: "dee" });
  await expectRefusal(home, 1, { code: "dangling_manager" });
});

test("removing the root is undone with its folder, reports and pairs", async () => {
  const { dir, run, instance } = openHome();
  write(dir, "agents/ceo/SOUL.md", "Lead well.");
  await run(changePairs, { add: [["ceo", "cho"]] });
  const before = new Map(instance.home.snapshot().agents({ fresh: true }));
  const { revision } = await run(getAgent, { id: "ceo" });
  const { change_id } = await run(removeAgent, { id: "ceo", reassign_to: "ops-lead", revision });

  const { notices } = await run(undoChange, { id: change_id });
  expect(notices).toMatchObject([{ code: "access_stays_ended" }]);
  expect(instance.home.snapshot().agents({ fresh: true })).toEqual(before);
  expect(instance.home.snapshot().rules.allow).toEqual([["ceo", "cho"]]);
  expect(read(dir, "agents/ceo/SOUL.md")).toBe("Lead well.");
});

test("an outside edit can be undone", async () => {
  const { dir, run, instance } = openHome();
  await catchUp(instance);
  const original = sharedFiles(dir);
  replaceIn(dir, "config.toml", '"department"', '"heirarchy"');
  replaceIn(dir, "org.toml", 'reports_to = "ann"', 'reports_to = "cho"');
  replaceIn(dir, "agents/bob/agent.toml", '"Bob"', '"Robert"');
  await catchUp(instance);
  await run(undoChange, { id: 1 });
  expect(sharedFiles(dir)).toEqual(original);
});

test("an agent that another program removed comes back from the trash, and not another with its id", async () => {
  const { dir, run, instance } = openHome();
  await catchUp(instance);
  const original = read(dir, "agents/bob/agent.toml");
  mkdirSync(join(dir, "agents/_trash"));
  renameSync(join(dir, "agents/bob"), join(dir, "agents/_trash/bob_20260101120000"));
  write(dir, "agents/_trash/bob_20260301120000/agent.toml", '[agent]\ndisplay_name = "Another"\n');
  replaceIn(dir, "org.toml", /\[agents\.bob\][^[]*/, "");
  await catchUp(instance);
  await run(undoChange, { id: 1 });
  expect(await run(getAgent, { id: "bob" })).toMatchObject({ reports_to: "sales-lead", department: "sales" });
  expect(read(dir, "agents/bob/agent.toml")).toBe(original);
});

test("a deleted folder is not made anew", async () => {
  const home = openHome();
  await catchUp(home.instance);
  rmSync(join(home.dir, "agents/bob"), { recursive: true });
  await catchUp(home.instance);
  await expectRefusal(home, 1, { code: "folder_gone", message: expect.stringContaining("bob") });
});

test("neither the first import nor a restore has anything to go back to", async () => {
  const home = openHome();
  for (const file of ["org.toml", ".org-seeded"]) rmSync(join(home.dir, file));
  await catchUp(home.instance);
  write(home.dir, "org.toml", "[broken");
  await home.run(restoreOrg);
  for (const id of [1, 2]) await expectRefusal(home, id, { code: "no_earlier_org" });
});

test("a manager undoes only within their reach, and an auditor nothing", async () => {
  const home = openHome();
  const manager = managerOf("sales-lead");
  await home.run(updateAgents, { ids: ["intern"], reports_to: "bob" });
  await home.run(updateAgents, { ids: ["ann", "cho"], department: "" });
  await home.run(updateAgents, { ids: ["ceo"], department: "board" });
  await home.run(updateAgents, { ids: ["ops-lead"], department: "board" });

  await expectRefusal(home, 1, { code: "forbidden" }, AUDITOR);
  await expectRefusal(home, 2, { code: "beyond_reach", message: expect.not.stringContaining("cho") }, manager);
  await expectRefusal(home, 3, { code: "beyond_reach" }, manager);
  await expectRefusal(home, 4, { code: "not_found" }, manager);
  await home.run(undoChange, { id: 1 }, manager);
  expect((await home.run(getAgent, { id: "intern" })).reports_to).toBe("ann");
});

test("undoing the first placement of an agent that had no row puts back what its own file said", async () => {
  const { dir, run, instance } = openHome();
  write(dir, "agents/dee/agent.toml", '[agent]\nreports_to = "cho"\ndepartment = "ops"\n');
  await catchUp(instance);
  const original = read(dir, "agents/dee/agent.toml");
  const placed = await run(updateAgents, { ids: ["dee"], reports_to: "ann", department: "sales" });
  const seenByManager = await run(listHistory, { agent: "dee" }, managerOf("sales-lead"));
  expect(JSON.stringify(seenByManager)).not.toContain('"cho"');

  const undone = await run(undoChange, { id: placed.change_id });
  expect(read(dir, "agents/dee/agent.toml")).toBe(original);
  await run(undoChange, { id: undone.change_id });
  expect(read(dir, "agents/dee/agent.toml")).toContain('reports_to = "ann"');
});

test("an undo that removes an agent says beforehand what ends with it", async () => {
  const { run } = openHome();
  const { change_id: id } = await run(createAgent, { id: "newbie" });
  expect((await run(undoChange, { id, dry_run: true })).notices).toMatchObject([{ code: "access_ends" }]);
});

test("undoing a removal brings back the keys that were written into its row by hand", async () => {
  const { dir, run } = openHome();
  replaceIn(dir, "org.toml", "[agents.bob]\n", '[agents.bob]\nowner = "kim"\ntags = ["a", 2]\ndesk.floor = 3\n');
  const rowOfBob = () => parse(read(dir, "org.toml")).agents.bob;
  const written = rowOfBob();
  const { revision } = await run(getAgent, { id: "bob" });
  let { change_id: id } = await run(removeAgent, { id: "bob", revision });
  for (const expected of [written, undefined, written]) {
    ({ change_id: id } = await run(undoChange, { id }));
    expect(rowOfBob()).toEqual(expected);
  }
});
