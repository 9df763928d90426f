import { appendFileSync, existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { catchUp } from "@/lib/changes/catch-up";
import { prepare } from "@/lib/changes/prepare";
import { writeJournal } from "@/lib/changes/steps/journal";
import { runStep } from "@/lib/changes/steps/run";
import { getAgent, removeAgent, updateAgents } from "@/lib/operations/agents";
import { restoreOrg } from "@/lib/operations/recovery/restore-org";
import { read, replaceIn, sharedFiles, write } from "../support/home";
import { openHome } from "../support/open-home";
import { SMALL_ORG } from "../support/org";

async function history({ db }) {
  const rows = await db.selectFrom("changes").select(["action", "edits", "conflicts"]).orderBy("id").execute();
  return rows.map(({ action, edits, conflicts }) => ({
    action,
    edits: JSON.parse(edits),
    conflicts: JSON.parse(conflicts),
  }));
}

test("the first start imports the agents' own files, and no later start does", async () => {
  const { dir, instance } = openHome();
  const { rows } = instance.home.snapshot().org;
  for (const file of ["org.toml", ".org-seeded"]) rmSync(join(dir, file));
  await catchUp(instance);
  expect(instance.home.snapshot().org.rows).toEqual(rows);
  expect(await history(instance)).toMatchObject([{ action: "import_mirrors" }]);

  rmSync(join(dir, "org.toml"));
  await catchUp(instance);
  expect(existsSync(join(dir, "org.toml"))).toBe(false);
});

test("a second root is still one after a restart", async () => {
  const { run, instance } = openHome();
  await run(updateAgents, { ids: ["ops-lead"], reports_to: "" });
  await catchUp(instance);
  expect(instance.home.snapshot().org.reportsOf("")).toEqual(["ceo", "ops-lead"]);
});

test("edits made outside are recorded once, and Orgate's own and short-lived agents' are not among them", async () => {
  const { dir, run, instance } = openHome();
  await catchUp(instance);
  await run(removeAgent, { id: "intern", revision: (await run(getAgent, { id: "intern" })).revision });
  replaceIn(dir, "config.toml", '"department"', '"open"');
  replaceIn(dir, "org.toml", 'reports_to = "ops-lead"', 'reports_to = "ceo"');
  write(dir, "agents/.ephemeral/eph-1/agent.toml", "");
  appendFileSync(join(dir, "org.toml"), '[agents.eph-1]\nreports_to = "ann"\n');
  await catchUp(instance);
  replaceIn(dir, "agents/bob/agent.toml", '"Bob"', '"Robert"');
  rmSync(join(dir, "agents/.ephemeral"), { recursive: true });
  replaceIn(dir, "org.toml", /\[agents\.eph-1[^]*/, "");
  await catchUp(instance);
  await catchUp(instance);
  expect(await history(instance)).toMatchObject([
    { action: "remove_agent" },
    {
      action: "outside_edit",
      edits: [
        { key: "policy", after: "open" },
        { id: "cho", before: "ops-lead", after: "ceo" },
      ],
    },
    { action: "outside_edit", edits: [{ id: "bob", field: "display_name", after: "Robert" }] },
  ]);
});

test("a broken org.toml blocks changes, and a restore brings back its last good text and keeps a copy", async () => {
  const { dir, run, instance } = openHome();
  appendFileSync(join(dir, "org.toml"), "# a note\n");
  const good = read(dir, "org.toml");
  await catchUp(instance);
  await expect(run(restoreOrg)).rejects.toMatchObject({ code: "org_is_readable" });
  write(dir, "org.toml", "[agents");
  await expect(run(updateAgents, { ids: ["ann"], department: "ops" })).rejects.toThrow("org.toml is not valid TOML");
  await run(restoreOrg);
  expect(read(dir, "org.toml")).toBe(good);
  expect(
    read(
      dir,
      readdirSync(dir).find((name) => name.includes("broken")),
    ),
  ).toBe("[agents");

  write(dir, "org.toml", "schema = 2");
  await expect(run(restoreOrg)).rejects.toThrow("schema 2");
});

/** Leaves a home as a crash would, some steps into the removal of the sales lead. */
async function interruptRemoval(stepsDone) {
  const home = openHome({ ...SMALL_ORG, pairs: [["sales-lead", "cho"]] });
  await catchUp(home.instance);
  const input = {
    id: "sales-lead",
    reassign_to: "ceo",
    revision: (await home.run(getAgent, { id: "sales-lead" })).revision,
  };
  const { steps, edits, action } = await prepare(home.context, (snapshot) =>
    removeAgent.plan(home.context, snapshot, input),
  );
  writeJournal(home.dir, {
    steps,
    record: { uid: "one", at: "2027-01-01T00:00:00Z", actor: "", role: "admin", via: "api", action, edits },
  });
  for (const step of steps.slice(0, stepsDone)) await runStep(home.dir, step);
  return { ...home, steps };
}

test("access is taken away first, and org.toml is written before the mirrors", async () => {
  const { steps } = await interruptRemoval(0);
  expect(steps.map(({ file }) => file)).toEqual([
    "config.toml",
    "agents/sales-lead",
    "org.toml",
    "agents/ann/agent.toml",
    "agents/bob/agent.toml",
  ]);
});

test.for([0, 1, 2, 3, 4, 5])("a change cut off after %i steps is completed, and recorded once", async (stepsDone) => {
  const { dir, instance } = await interruptRemoval(stepsDone);
  await catchUp(instance);
  const live = Object.entries(sharedFiles(dir)).filter(([name]) => !name.includes("_trash"));
  expect(JSON.stringify(live)).not.toContain("sales-lead");
  expect(await history(instance)).toMatchObject([{ action: "remove_agent", conflicts: [] }]);
});

test("recovery leaves alone what someone changed since, and reports it", async () => {
  const { dir, instance } = await interruptRemoval(2);
  replaceIn(dir, "org.toml", /(agents\.bob\]\n.*)"sales-lead"/, '$1"cho"');
  await catchUp(instance);
  expect(["ann", "bob"].map((id) => instance.home.snapshot().org.managerOf(id))).toEqual(["ceo", "cho"]);
  expect(await history(instance)).toMatchObject([
    { conflicts: ["org.toml: agents.bob.reports_to"] },
    { action: "outside_edit", edits: [{ id: "bob", after: "cho" }] },
  ]);
});
