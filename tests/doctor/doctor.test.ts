import { rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { catchUp } from "@/lib/changes/catch-up";
import { renameDepartment, updateAgents } from "@/lib/operations/agents";
import { syncOrg } from "@/lib/operations/agents";
import { saveDelegation, saveSettings } from "@/lib/operations/delegation";
import { prunePairs, runDoctor } from "@/lib/operations/doctor";
import { restoreOrg } from "@/lib/operations/recovery/restore-org";
import { AUDITOR, managerOf } from "../support/context";
import { replaceIn, SECRET, write } from "../support/home";
import { openHome } from "../support/open-home";
import { generateOrg } from "../support/org";
import { addRow, FAULTS, place, setMirror } from "./faults";

const ROUTES = {
  "POST /api/org/restore": restoreOrg,
  "POST /api/org/sync": syncOrg,
  "POST /api/delegation/prune": prunePairs,
  "POST /api/departments/rename": renameDepartment,
  "PUT /api/delegation": saveDelegation,
  "PUT /api/delegation/settings": saveSettings,
  "PATCH /api/agents": updateAgents,
};

/** No guard is installed in this home, and `findings` leaves that out. */
function soundHome(org?) {
  const home = openHome(org);
  replaceIn(home.dir, "config.toml", "[delegation]", "[delegation]\nrequire_identity_token = true");
  const findings = async () => (await home.run(runDoctor)).findings.filter(({ code }) => code !== "guard_missing");
  return { ...home, findings };
}

describe.each(FAULTS)("$code ($severity) %#", ({ code, severity, agents = [], repairs = 0, plant }) => {
  test("is found, and nothing else is", async () => {
    const { dir, findings } = soundHome();
    plant(dir);
    const found = await findings();
    expect(found).toMatchObject([{ code, severity, agents, message: expect.any(String), fix: expect.any(String) }]);
    expect(found[0].repairs).toHaveLength(repairs);
    expect(JSON.stringify(found)).not.toContain(SECRET);
  });

  for (let way = 0; way < repairs; way++) {
    test(`is mended by repair ${way + 1}`, async () => {
      const { dir, instance, run, findings } = soundHome();
      await catchUp(instance);
      plant(dir);
      const { method, path, body } = (await findings())[0].repairs[way];
      await run(ROUTES[`${method} ${path}`], body);
      expect(await findings()).toEqual([]);
    });
  }
});

test("a second root, a row with no folder, a short-lived agent and the trash are no faults", async () => {
  const { dir, findings } = soundHome();
  place(dir, "ops-lead", "reports_to", "none");
  setMirror(dir, "ops-lead", "reports_to", "");
  addRow(dir, "rowonly", "ceo");
  addRow(dir, "eph-1", "ann");
  write(dir, "agents/.ephemeral/eph-1/agent.toml", '[agent]\ndisplay_name = "Ann"\nreports_to = "ceo"\n');
  write(dir, "agents/_trash/old/agent.toml", "[agent");
  expect(await findings()).toEqual([]);
});

test("a home that was never started has one finding, not one per agent", async () => {
  const { dir, findings } = soundHome();
  for (const file of ["org.toml", ".org-seeded"]) rmSync(join(dir, file));
  expect(await findings()).toMatchObject([{ code: "unregistered", fix: expect.stringContaining("orgate serve") }]);
});

test.for([
  ["orgate/orgate.db", "database_damaged"],
  ["orgate/orgate.db/folder", "not_checked"],
])("a check that cannot run for %s is reported as %s, and the others still run", async ([file, reported]) => {
  const { dir, findings } = soundHome();
  write(dir, file, "not a database, and long enough to be taken for one");
  place(dir, "bob", "reports_to", "gone");
  expect(new Set((await findings()).map(({ code }) => code))).toEqual(new Set(["dangling_manager", reported]));
});

test("per_code shortens the list but not the counts, and errors come first", async () => {
  const { dir, run } = soundHome(generateOrg(40));
  for (let index = 1; index <= 30; index++) setMirror(dir, `agent-${index}`, "department", "elsewhere");
  addRow(dir, "cron");
  const { findings, groups, totals } = await run(runDoctor, { per_code: "2" });
  expect(findings.map(({ code }) => code)).toEqual(["reserved_id", "drift", "drift", "guard_missing"]);
  expect(groups[1]).toMatchObject({
    code: "drift",
    count: 30,
    repairs: [{ body: { keep: "org" } }, { body: { keep: "mirror" } }],
  });
  expect(totals).toEqual({ error: 1, warning: 31, info: 0 });
});

test("an auditor is offered no repair, and a manager no diagnosis", async () => {
  const { dir, run } = soundHome();
  setMirror(dir, "bob", "department", "ops");
  expect((await run(runDoctor, {}, AUDITOR)).findings[0]).toMatchObject({ code: "drift", repairs: [] });
  await expect(run(runDoctor, {}, managerOf("sales-lead"))).rejects.toMatchObject({ status: 403 });
});

test("pruning leaves the pairs of an agent that exists", async () => {
  const { dir, run } = soundHome();
  replaceIn(dir, "config.toml", "allow = [", 'allow = [["ann", "cho"],');
  expect(await run(prunePairs, { member: "ann" })).toMatchObject({ change_id: null });
});
