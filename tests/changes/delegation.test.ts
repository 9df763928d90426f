import { chmodSync, lstatSync, renameSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { changePairs, getDelegation, saveDelegation, saveSettings } from "@/lib/operations/delegation";
import { read, readRows, replaceIn, SECRET, sharedFiles, write } from "../support/home";
import { openHome } from "../support/open-home";
import { generateOrg, SMALL_ORG } from "../support/org";

function open(org) {
  const home = openHome(org);
  const save = async (input) =>
    home.run(saveDelegation, { revision: (await home.run(getDelegation)).revision, ...input });
  return { ...home, save };
}

test("only the edited value differs: comments, mode and a symlink stay", async () => {
  const { dir, save } = open();
  renameSync(join(dir, "config.toml"), join(dir, "real.toml"));
  symlinkSync("real.toml", join(dir, "config.toml"));
  chmodSync(join(dir, "real.toml"), 0o640);
  const before = read(dir, "config.toml");
  await save({ policy: "hierarchy" });
  expect(read(dir, "real.toml")).toBe(before.replace('"department"', '"hierarchy"'));
  expect(lstatSync(join(dir, "config.toml")).isSymbolicLink()).toBe(true);
  expect(statSync(join(dir, "real.toml")).mode & 0o777).toBe(0o640);
});

test("names are stored as ids, and self-pairs and repeats are dropped with a notice", async () => {
  const { save } = open({
    agents: [...SMALL_ORG.agents, { id: "emile", display_name: "Émile" }, { id: "x", display_name: "bob" }],
  });
  const saved = await save({
    allow: [
      ["E\u0301MILE", " 小周 "],
      ["cho", "emile"],
      ["Ann", "ann"],
      ["bob", "ＯＰＳ Lead"],
    ],
  });
  expect(saved.allow).toEqual([
    ["emile", "cho"],
    ["bob", "ops-lead"],
  ]);
  expect(saved.notices.map(({ code }) => code)).toEqual(["repeat_dropped", "self_pair_dropped"]);
});

test("a name is resolved against the file as it is now, not as lists last saw it", async () => {
  const { dir, instance, save } = open();
  instance.home.snapshot().agents();
  replaceIn(dir, "agents/bob/agent.toml", '"Bob"', '"Robert"');
  expect((await save({ allow: [["Robert", "cho"]] })).allow).toEqual([["bob", "cho"]]);
});

test("the whole save is refused, naming every culprit", async () => {
  const { dir, save } = open({
    agents: [...SMALL_ORG.agents, ...["alex-1", "alex-2"].map((id) => ({ id, display_name: "Alex" }))],
  });
  const before = sharedFiles(dir);
  const refusal = await save({
    policy: "open",
    allow: [["ann", "cho"], ["ghost", "Alex"], ["ann"], ["bob", "phantom"]],
  }).catch((error) => error);
  expect(refusal.status).toBe(422);
  expect(refusal.message).toMatch(/"ghost".*"Alex" could mean alex-1, alex-2.*Entry 3.*"phantom"/);
  expect(sharedFiles(dir)).toEqual(before);
});

test("200 pairs are saved, and 201 are not", async () => {
  const { run, save } = open({ agents: generateOrg(202).agents });
  const allow = Array.from({ length: 201 }, (_, index) => ["agent-0", `agent-${index + 1}`]);
  await expect(save({ allow })).rejects.toThrow("201 pairs, and the limit is 200");
  expect((await save({ allow: [...allow.slice(1), allow[1]] })).allow).toHaveLength(200);
  await expect(run(changePairs, { add: [allow[0]] })).rejects.toThrow("201 pairs");
});

test("a stale tab cannot restore a revoked pair", async () => {
  const { run, save } = open({ ...SMALL_ORG, pairs: [["ann", "cho"]] });
  const { revision, allow } = await run(getDelegation);
  await save({ allow: [] });
  const stale = run(saveDelegation, { revision, allow, policy: "hierarchy" });
  await expect(stale).rejects.toMatchObject({ status: 409, details: { current: { allow: [] } } });
});

test("an edit to another section is no conflict, and is kept", async () => {
  const { dir, run } = open();
  const { revision } = await run(getDelegation);
  replaceIn(dir, "config.toml", "12.0", "13.0");
  await run(saveDelegation, { revision, policy: "hierarchy" });
  expect(read(dir, "config.toml")).toContain("13.0");
});

test("a save that is not what was reviewed is refused", async () => {
  const { dir, run } = open();
  const { fingerprint } = await run(changePairs, { add: [["Bob", "cho"]], dry_run: true });
  replaceIn(dir, "agents/bob/agent.toml", '"Bob"', '"Robert"');
  replaceIn(dir, "agents/ann/agent.toml", '"Ann"', '"Bob"');
  replaceIn(dir, "org.toml", "agents.bob]", "agents.robert]");
  renameSync(join(dir, "agents/bob"), join(dir, "agents/robert"));
  replaceIn(dir, "agents/robert/agent.toml", 'name = "bob"', 'name = "robert"');
  await expect(run(changePairs, { add: [["Bob", "cho"]], reviewed: fingerprint })).rejects.toMatchObject({
    code: "stale_review",
  });
});

test("what is odd in the file is reported, kept, and does not block a change of policy", async () => {
  const { dir, run, save } = open();
  const odd = '[delegation]\nallow = [["ann", "ghost"], ["x"]]\nallow_one_way = [["bob", "cho"]]\nmax_depth = 3\n';
  write(dir, "config.toml", odd);
  const loaded = await run(getDelegation);
  expect(loaded.warnings.map(({ code }) => code)).toEqual(["unknown_key", "malformed_pair", "unknown_pair_member"]);
  await save({ ...loaded, policy: "hierarchy" });
  expect(read(dir, "config.toml")).toBe(`${odd}policy = "hierarchy"\n`);
});

test("a broken config.toml shows its line and is never overwritten", async () => {
  const { dir, run, save } = open();
  replaceIn(dir, "config.toml", `${SECRET}"`, SECRET);
  const before = sharedFiles(dir);
  expect(await run(getDelegation)).toMatchObject({
    policy: null,
    warnings: [{ message: expect.stringContaining("line 8") }],
  });
  await expect(save({ policy: "open" })).rejects.toThrow("line 8");
  expect(sharedFiles(dir)).toEqual(before);
});

test("a dry run gives the impact and the diff, and writes nothing", async () => {
  const { dir, save } = open();
  const before = sharedFiles(dir);
  const preview = await save({ policy: "hierarchy", dry_run: true, names: { side: "lost" } });
  expect(preview.impact).toMatchObject({
    gained: 0,
    lost: 2,
    names: [
      ["ann", "bob"],
      ["bob", "ann"],
    ],
  });
  expect(preview.diff[0].lines.map(({ text }) => text)).toEqual([
    "[delegation]",
    'policy = "department"',
    'policy = "hierarchy"',
  ]);
  expect(sharedFiles(dir)).toEqual(before);
});

test("none is not offered", () => expect(open().save({ policy: "none" })).rejects.toThrow("before 1.82"));

test("a change is in the history and the audit log", async () => {
  const { dir, run, instance } = open();
  const { status } = await run(getDelegation);
  expect(
    (await run(saveSettings, { a2a_trusted: true, revision: status.revision, note: "Partner trial" })).status
      .a2a_trusted,
  ).toBe(true);
  const edits = [{ type: "setting", key: "a2a_trusted", before: null, after: true }];
  const who = { actor: "admin@example.com", via: "api", note: "Partner trial" };
  expect(await instance.db.selectFrom("changes").selectAll().execute()).toMatchObject([
    { ...who, edits: JSON.stringify(edits) },
  ]);
  expect(readRows(dir, "security_audit.jsonl")).toMatchObject([
    { event_type: "org_changed", details: { ...who, edits } },
  ]);
});

test("a pair is removed by ids or by names, and a removal that matches nothing never passes in silence", async () => {
  const pairs = [
    ["ann", "cho"],
    ["bob", "cho"],
    ["bob", "ghost"],
  ];
  const { run } = open({ ...SMALL_ORG, pairs });
  const removed = await run(changePairs, {
    remove: [
      ["小周", "ANN"],
      ["ghost", "bob"],
    ],
  });
  expect(removed).toMatchObject({ allow: [["bob", "cho"]], notices: [] });
  await expect(run(changePairs, { remove: [["bob", "chO0"]] })).rejects.toThrow('No employee is called "chO0"');
  await expect(run(changePairs, { remove: ["bob", "cho"] })).rejects.toMatchObject({ code: "malformed_pair" });
  const again = await run(changePairs, { remove: [["ann", "cho"]] });
  expect(again).toMatchObject({ change_id: null, notices: [{ code: "pair_not_listed" }] });
});

test("a switch written as text is reported, with the safe value that it counts as", async () => {
  const { dir, run } = open();
  write(dir, "config.toml", '[delegation]\nrequire_identity_token = "false"\n[acp]\ntrusted = "true"\n');
  expect((await run(getDelegation)).warnings.map(({ message }) => message)).toEqual([
    'delegation.require_identity_token is "false", but must be true or false with no quotes. It counts as true.',
    'acp.trusted is "true", but must be true or false with no quotes. It counts as false.',
  ]);
});
