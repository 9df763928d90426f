import fc from "fast-check";
import { expect, test } from "vitest";
import * as operations from "@/lib/operations";
import { TASK_STATUSES, WORK_STATES } from "@/lib/policy/work";
import { COUNTED_GRANTS, COUNTED_TASKS, COUNTED_WORK, valueIn } from "@/lib/store/migrations/lists";
import { grantsVisibleTo, workVisibleTo } from "@/lib/visibility";
import { agentActor, AUDITOR, managerOf } from "../support/context";
import { openHome } from "../support/open-home";

const agent = fc.constantFrom("ceo", "sales-lead", "ann", "intern", "cho");
const sender = fc.oneof(agent, fc.constant("dashboard"));
const owner = fc.constantFrom(null, "manager", "another");
const [PAST, FUTURE] = ["2000-01-01T00:00:00.000Z", "2999-01-01T00:00:00.000Z"];
const TERMS = { actions: ["read"], resource_scope: { type: "Docs", id: "all" }, not_before: null, stages: [] };

const DRAWN = {
  work: {
    sender,
    target: agent,
    owner,
    state: fc.constantFrom("queued", "done", "failed"),
    source: fc.constantFrom("schedule", "task"),
    source_id: fc.constant(null),
  },
  tasks: {
    created_by: sender,
    assigned_to: fc.option(agent, { freq: 3 }),
    assigned_by: fc.option(agent, { freq: 2 }),
    owner,
    status: fc.constantFrom("todo", "done", "blocked"),
  },
  grants: {
    delegator: agent,
    delegate: agent,
    expires: fc.constantFrom(PAST, FUTURE),
    revoked_at: fc.constantFrom(null, null, PAST),
  },
};
const FIXED = {
  work: { prompt: "p", depth: 0, by_autopilot: 0 },
  tasks: { title: "t", description: "", priority: "low", depth: 0, by_autopilot: 0, updated_at: PAST },
  grants: { terms: JSON.stringify(TERMS), inherited: 0, created_by: "admin" },
};

const anyWrite = fc.oneof(
  ...Object.entries(DRAWN).map(([table, columns]) =>
    fc.record({
      table: fc.constant(table),
      verb: fc.constantFrom("insert", "insert", "insert", "insert", "update", "delete"),
      values: fc.record(columns).map((row) => ("source" in row ? { ...row, source_id: `a ${row.source}` } : row)),
      // A wide gap puts older rows out of reach of a look through the newest.
      gap: fc.constantFrom(1, 1, 1, 5000),
      pick: fc.nat(6),
    }),
  ),
);
const anyWrites = fc.array(anyWrite, { minLength: 60, maxLength: 120, size: "max" });

/** An update or a delete takes about one row in seven at once. */
async function homeAfter(writes) {
  const home = openHome();
  let rowid = 0;
  await home.instance.db.transaction().execute(async (db) => {
    for (const { table, verb, values, gap, pick } of writes) {
      const picked = (where) => where(where("rowid", "%", 7), "=", pick);
      const row = { rowid: (rowid += gap), id: `row-${rowid}`, created_at: PAST, ...FIXED[table], ...values };
      if (verb === "insert") await db.insertInto(table).values(row).execute();
      if (verb === "update") await db.updateTable(table).set(values).where(picked).execute();
      if (verb === "delete") await db.deleteFrom(table).where(picked).execute();
    }
  });
  return { ...home, query: (text) => home.instance.store.statement(text).all([]) };
}

test("the counts equal the rows after any writes", async () => {
  const property = fc.asyncProperty(anyWrites, async (writes) => {
    const { query } = await homeAfter(writes);
    for (const counted of [COUNTED_WORK, COUNTED_TASKS, COUNTED_GRANTS])
      for (const { name, columns } of counted.levels) {
        const values = columns.map((column) => valueIn(counted, column));
        const stored = query(`select json_array(${columns}) as key, n, newest from ${name} order by 1`);
        const actual = query(`select json_array(${values}) as key, count(*) as n, max(rowid) as newest
          from ${counted.table} group by 1 order by 1`);
        expect(stored.map(({ key, n }) => [key, n])).toEqual(actual.map(({ key, n }) => [key, n]));
        expect(stored.filter(({ newest }, index) => newest < actual[index].newest)).toEqual([]);
      }
  });
  await fc.assert(property, { numRuns: 15 });
});

const isLive = (row) => row.revoked_at === null && row.expires === FUTURE;
const countsBy = (column, values) => (rows) =>
  Object.fromEntries(values.map((value) => [value, rows.filter((row) => row[column] === value).length]));

/** Each filter is its input, the rows that it counts, and those of them that it lists. */
const LISTS = [
  {
    table: "work",
    operation: operations.listWork,
    visible: (context) => workVisibleTo(context).items,
    counts: countsBy("state", WORK_STATES),
    filters: [
      [{}],
      [{ state: "done,failed" }, undefined, (row) => row.state !== "queued"],
      [{ source: "task" }, (row) => row.source === "task"],
      [{ agent: "ceo" }, (row) => row.sender === "ceo" || row.target === "ceo"],
      [{ source_id: "a schedule" }, (row) => row.source === "schedule"],
      [{ source_id: "a task", state: "done" }, (row) => row.source === "task", (row) => row.state === "done"],
    ],
  },
  {
    table: "tasks",
    operation: operations.listTasks,
    visible: (context) => workVisibleTo(context).tasks,
    counts: countsBy("status", TASK_STATUSES),
    filters: [
      [{}],
      [{ status: "todo" }, undefined, (row) => row.status === "todo"],
      [{ assigned_to: "" }, (row) => row.assigned_to === null],
      [{ assigned_to: "ceo" }, (row) => row.assigned_to === "ceo"],
    ],
  },
  {
    table: "grants",
    operation: operations.listGrants,
    visible: grantsVisibleTo,
    counts: (rows) => ({
      active: rows.filter(isLive).length,
      expiring: 0,
      ended: rows.filter((row) => !isLive(row)).length,
    }),
    filters: [
      [{}],
      [{ state: "active" }, undefined, isLive],
      [{ state: "ended" }, undefined, (row) => !isLive(row)],
      [{ agent: "ann" }, (row) => row.delegator === "ann" || row.delegate === "ann"],
      [{ delegate: "ann" }, (row) => row.delegate === "ann"],
    ],
  },
];
const VIEWERS = [AUDITOR, ...["ceo", "sales-lead", "intern"].map(managerOf), ...["ann", "cho"].map(agentActor)];

test("pages and counts give what the rule says of each row", async () => {
  const property = fc.asyncProperty(anyWrites, fc.integer({ min: 2, max: 6 }), async (writes, limit) => {
    const { run, context, query } = await homeAfter(writes);
    for (const { table, operation, visible, counts, filters } of LISTS)
      for (const actor of VIEWERS.filter(({ role }) => operation.roles.includes(role)))
        for (const [input, isCounted = () => true, isListed = () => true] of filters) {
          const rows = query(`select * from ${table} order by rowid desc`);
          const counted = rows.filter(visible({ ...context, actor }).holds).filter(isCounted);
          const ids = [];
          for (let before; before !== null;) {
            const page = await run(operation, { ...input, limit, before }, actor);
            expect(page.counts).toEqual(counts(counted));
            ids.push(...page.items.map((item) => item.id ?? item.delegation_id));
            before = page.next;
          }
          expect(ids).toEqual(counted.filter(isListed).map(({ id }) => id));
        }
  });
  await fc.assert(property, { numRuns: 5 });
});
