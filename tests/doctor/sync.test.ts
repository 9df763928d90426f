import { expect, test } from "vitest";
import { syncOrg } from "@/lib/operations/agents";
import { differencesIn } from "@/lib/operations/agents/sync-org";
import { AUDITOR, managerOf } from "../support/context";
import { read, sharedFiles, write } from "../support/home";
import { openHome } from "../support/open-home";
import { addFolder, place, setMirror } from "./faults";

function driftedHome() {
  const home = openHome();
  setMirror(home.dir, "bob", "reports_to", "ops-lead");
  setMirror(home.dir, "cho", "department", "sales");
  addFolder(home.dir, "newcomer", "ann", "sales");
  const snapshot = () => home.instance.home.snapshot();
  return { ...home, snapshot, differing: () => differencesIn(snapshot()).map(({ id }) => id) };
}

test("keeping the mirrors adopts drifted and unregistered agents as one change", async () => {
  const { run, snapshot, differing } = driftedHome();
  expect((await run(syncOrg, { keep: "mirror" })).impact.gained).toBeGreaterThan(0);
  expect(["bob", "cho", "newcomer"].map((id) => snapshot().org.rows.get(id))).toEqual([
    { reports_to: "ops-lead", department: "sales" },
    { reports_to: "ops-lead", department: "sales" },
    { reports_to: "ann", department: "sales" },
  ]);
  expect(differing()).toEqual([]);
});

test("keeping org.toml rewrites only mirrors, and registers nobody", async () => {
  const { dir, run, differing } = driftedHome();
  const org = read(dir, "org.toml");
  expect((await run(syncOrg, { keep: "org" })).impact).toEqual({ gained: 0, lost: 0 });
  expect(read(dir, "org.toml")).toBe(org);
  expect(differing()).toEqual(["newcomer"]);
});

test.each([
  [{ ids: ["cho"] }, ["bob", "newcomer"]],
  [{ only: "drift" }, ["newcomer"]],
  [{ only: "unregistered" }, ["bob", "cho"]],
])("%j leaves %j alone", async (input, left) => {
  const { run, differing } = driftedHome();
  await run(syncOrg, { keep: "mirror", ...input });
  expect(differing()).toEqual(left);
});

test.each([
  ["cycle", "intern"],
  ["dangling_manager", "gone"],
])("a mirror that would add a %s refuses the whole sync", async (code, manager) => {
  const { dir, run } = driftedHome();
  setMirror(dir, "ann", "reports_to", manager);
  const before = sharedFiles(dir);
  await expect(run(syncOrg, { keep: "mirror" })).rejects.toMatchObject({ code });
  expect(sharedFiles(dir)).toEqual(before);
});

test("a mirror edited after the review is not adopted", async () => {
  const { dir, run } = driftedHome();
  const { fingerprint } = await run(syncOrg, { keep: "mirror", dry_run: true });
  setMirror(dir, "intern", "reports_to", "ceo");
  await expect(run(syncOrg, { keep: "mirror", reviewed: fingerprint })).rejects.toMatchObject({ code: "stale_review" });
});

test("drift settles even when org.toml already holds the hyphenated department", async () => {
  const { dir, run, differing } = driftedHome();
  place(dir, "ann", "department", "key-accounts");
  setMirror(dir, "ann", "department", "key accounts");
  await run(syncOrg, { keep: "mirror" });
  expect(differing()).toEqual([]);
});

test("an unreadable agent.toml is passed over, unless it was asked for", async () => {
  const { dir, run } = driftedHome();
  write(dir, "agents/broken/agent.toml", "[agent");
  await expect(run(syncOrg, { keep: "mirror", ids: ["broken"] })).rejects.toMatchObject({ code: "file_syntax" });
  await run(syncOrg, { keep: "mirror" });
  expect(read(dir, "org.toml")).not.toContain("broken");
});

test("only an admin syncs", async () => {
  const { run } = driftedHome();
  for (const actor of [AUDITOR, managerOf("ceo")])
    await expect(run(syncOrg, { keep: "mirror" }, actor)).rejects.toMatchObject({ status: 403 });
});
