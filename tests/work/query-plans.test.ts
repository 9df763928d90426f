import { join } from "node:path";
import Database from "libsql";
import { expect, test, vi } from "vitest";
import { FILES } from "@/lib/files/paths";
import * as operations from "@/lib/operations";
import { OPERATIONS } from "@/lib/server/api-routes";
import { agentActor, AUDITOR, managerOf } from "../support/context";
import { openHome } from "../support/open-home";

const SCAN = /^SCAN (work|item|tasks|grants)\b|AUTOMATIC .*INDEX/;
/** Every column of the index is matched, so no group's rows are read for another's. */
const WHOLE_KEY = /\(<expr>=\? AND .*owner=\?|\(assigned_to=\? AND .*owner=\?|\(delegator=\? AND delegate=\?/;

const READS = {
  listWork: [{}, { state: "queued", source: "plan" }, { agent: "ann" }, { source_id: "none" }],
  listTasks: [{}, { status: "todo" }, { assigned_to: "" }, { assigned_to: "ann" }],
  listPlans: [{}, { state: "running" }],
  listGrants: [
    {},
    { state: "active" },
    { state: "expiring" },
    { state: "ended" },
    { agent: "ann" },
    { delegate: "ann" },
  ],
  listSchedules: [{}],
  listAutopilotRules: [{}],
};

// Orgate gathers no statistics, so SQLite plans for these few rows as it would for millions.
test("no list, count, review or removal reads the whole of a large table", async () => {
  const { run, instance, dir } = openHome();
  const lead = agentActor("sales-lead");
  const expires = new Date(Date.now() + 3_600_000).toISOString();
  const terms = { delegate: "ann", actions: ["read"], resource_scope: { type: "Docs", id: "all" }, expires };
  for (const _ of ["older", "newer"]) {
    await run(operations.createPlan, { goal: "g", steps: [{ description: "d", agent: "ann" }] }, lead);
    await run(operations.createTask, { title: "t", assigned_to: "ann" }, lead);
    await run(operations.createSchedule, { cron: "0 0 29 2 *", task: "t", agent_id: "ann" }, lead);
    await run(operations.createGrant, { ...terms, delegator: "sales-lead" }, lead);
    // The newer rows come far after the older, which must then be looked up.
    await instance.db
      .updateTable("sqlite_sequence")
      .set({ seq: 100_000 })
      .where("name", "in", ["work", "tasks"])
      .execute();
  }

  const statement = vi.spyOn(instance.store, "statement");
  for (const [name, inputs] of Object.entries(READS))
    for (const actor of [AUDITOR, managerOf("ceo"), managerOf("intern"), managerOf("ann"), agentActor("ann")])
      for (const input of OPERATIONS[name].roles.includes(actor.role) ? inputs : [])
        await run(OPERATIONS[name], input, actor);
  await run(operations.updateAgents, { ids: ["ann"], reports_to: "ops-lead", dry_run: true });
  const { revision } = await run(operations.getAgent, { id: "intern" });
  await run(operations.removeAgent, { id: "intern", revision });
  const queries = new Set(statement.mock.calls.map(([text]) => text));
  statement.mockRestore();

  const planner = new Database(join(dir, FILES.database));
  // An empty list ends a query before its first row.
  const steps = [...queries]
    .filter((text) => !text.includes(" in ()"))
    .flatMap((text) =>
      planner
        .prepare(`explain query plan ${text}`)
        .all([])
        .map(({ detail }) => ({ detail, text })),
    );
  planner.close();
  const lookUps = steps.filter(({ detail }) => detail.startsWith("SEARCH item"));
  expect(lookUps.length).toBeGreaterThan(5);
  expect(lookUps.filter(({ detail }) => !WHOLE_KEY.test(detail))).toEqual([]);
  expect(steps.filter(({ detail }) => SCAN.test(detail))).toEqual([]);
});
