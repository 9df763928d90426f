import { appendFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { AUDIT_KINDS } from "@/lib/audit/event-table";
import { rowFilter } from "@/lib/audit/filter";
import { readRow } from "@/lib/audit/row";
import { updateAgents } from "@/lib/operations/agents";
import { exportAudit, listAudit } from "@/lib/operations/audit";
import { AUDITOR, managerOf } from "../support/context";
import { replaceIn, SECRET, write } from "../support/home";
import { openHome } from "../support/open-home";
import { allowed, appendRows, daysAgo, denied, deniedAtDispatch, gatewayCall, SECURITY, TOOLS } from "./rows";

async function readAll(run, query = {}) {
  const all = { items: [], skipped: 0, progress: [] };
  for (let before; before !== null;) {
    const page = await run(listAudit, { ...query, before });
    all.items.push(...page.items);
    all.skipped += page.skipped;
    all.progress.push(page.progress);
    before = page.next;
  }
  return all;
}
const whoIn = ({ items }) => items.map(({ who }) => who);

test("both logs and their rotated files read as one, newest first, across blocks and pages", async () => {
  const { dir, run } = openHome();
  const files = [`${TOOLS}.20260101T000000000Z.old`, `${TOOLS}.20260201T000000000Z.old`, `${TOOLS}.old`, TOOLS];
  const at = (index) => new Date(1.7e12 + index * 1000).toISOString();
  const indexes = Array.from({ length: 8000 }, (_, index) => index);
  for (const [part, file] of files.entries()) {
    const own = indexes.slice(part * 2000, (part + 1) * 2000).filter((index) => index % 7 > 0);
    appendRows(
      dir,
      file,
      own.map((index) => allowed(`a${index}`, "小周", at(index))),
    );
  }
  appendRows(
    dir,
    SECURITY,
    indexes.filter((index) => index % 7 === 0).map((index) => deniedAtDispatch(`a${index}`, "cho", at(index))),
  );

  const all = await readAll(run, { limit: 777 });
  expect(whoIn(all)).toEqual(indexes.map((index) => `a${index}`).reverse());
  expect(new Set(all.items.map(({ id }) => id)).size).toBe(8000);
  expect(all.skipped).toBe(0);
  expect(all.progress).toEqual(all.progress.toSorted());
  expect([all.progress[0] < 0.2, all.progress.at(-1)]).toEqual([true, 1]);
});

test("a page goes on, and the tail picks up, after a rotation", async () => {
  const { dir, run } = openHome();
  appendRows(dir, TOOLS, [allowed("first", "x"), allowed("second", "x")]);
  const page = await run(listAudit, { limit: 1 });
  appendRows(dir, TOOLS, [allowed("third", "x")]);
  renameSync(join(dir, TOOLS), join(dir, `${TOOLS}.old`));
  appendRows(dir, TOOLS, [allowed("fourth", "x")]);

  expect(whoIn(await run(listAudit, { before: page.next }))).toEqual(["first"]);
  const tail = await run(listAudit, { after: page.latest });
  expect(whoIn(tail)).toEqual(["fourth", "third"]);
  expect(await run(listAudit, { after: tail.latest })).toMatchObject({ items: [], next: null });
});

test("a row that was half written at one look is in the next one's tail", async () => {
  const { dir, run } = openHome();
  const line = `${JSON.stringify(allowed("ann", "bob"))}\n`;
  write(dir, TOOLS, line.slice(0, 50));
  const { latest } = await run(listAudit);
  appendFileSync(join(dir, TOOLS), line.slice(50));
  expect(whoIn(await run(listAudit, { after: latest }))).toEqual(["ann"]);
});

test.each([1, 100])("torn, foreign and enormous lines are counted once and skipped (pages of %i)", async (limit) => {
  const { dir, run } = openHome();
  const enormous = { ...allowed("big", "x"), result_text: "x".repeat(900_000) };
  const bad = [
    '{"timestamp":"2027-01-0',
    "plain words",
    "null",
    "[1]",
    { other: "format" },
    { ...allowed("a", "b"), timestamp: "soon" },
  ];
  appendRows(dir, TOOLS, [
    enormous,
    allowed("first", "x"),
    ...bad,
    "",
    "  ",
    enormous,
    enormous,
    allowed("second", "x"),
  ]);
  appendFileSync(join(dir, TOOLS), Buffer.from([0xff, 0, 0xfe]));
  const all = await readAll(run, { limit });
  expect([whoIn(all), all.skipped]).toEqual([["second", "first"], 10]);
});

test("a byte order mark, CRLF and a missing last line end lose no row", async () => {
  const { dir, run } = openHome();
  write(dir, TOOLS, `\uFEFF${["first", "second"].map((who) => JSON.stringify(allowed(who, "x"))).join("\r\n")}`);
  expect(await run(listAudit)).toMatchObject({ items: [{ who: "second" }, { who: "first" }], skipped: 0 });
});

test("filters by agent, kind, reason, time and words", async () => {
  const { dir, run } = openHome();
  appendRows(dir, TOOLS, [
    denied("ann", "cho", daysAgo(9)),
    allowed("anna", "bob", daysAgo(5)),
    gatewayCall("bob", "tasks_create", { assigned_to: "ann" }, daysAgo(3)),
  ]);
  appendRows(dir, SECURITY, [deniedAtDispatch("intern", "cho", daysAgo(4))]);
  await run(updateAgents, { ids: ["bob"], department: "ops", note: 'Équipe "倉庫"' });
  const found = async (query) => whoIn(await readAll(run, query));

  expect(await found({ agent: "ann" })).toEqual(["bob", "ann"]);
  expect(await found({ kind: "denial" })).toEqual(["intern", "ann"]);
  expect(await found({ kind: "delegation" })).toEqual(["bob", "anna"]);
  expect(await found({ reason: "missing_department" })).toEqual(["intern"]);
  expect(await found({ since: daysAgo(6), until: daysAgo(3.5) })).toEqual(["intern", "anna"]);
  expect(await found({ q: "CHO bus_" })).toEqual(["intern"]);
  expect(await found({ q: 'éQUIPE "倉庫"' })).toEqual(["admin@example.com"]);
  expect(await found({ q: ".*" })).toEqual([]);
});

test("the quick look at a line's bytes never turns away a row that matches", () => {
  const name = fc.string({ unit: fc.constantFrom(...'aBk-1/ \u212aİΣé É倉😀"\\(.\n'), maxLength: 5 });
  const id = fc.stringMatching(/^[aB1-]{1,4}$/);
  const event = fc.constantFrom("org_changed", "signed_in", "grant_created", "access_denied", "injection");
  const rows = fc.oneof(
    ...[allowed, denied, deniedAtDispatch].map((make) => fc.tuple(name, name).map(([one, other]) => make(one, other))),
    fc.tuple(name, id).map(([who, agent]) => gatewayCall(who, "create_task", { steps: [{ agent }] })),
    fc
      .tuple(name, id)
      .map(([who, agent_id]) => ({ ...gatewayCall(who, "spawn_agent", { agent_id }), input: undefined })),
    name.map((who) => ({ ...gatewayCall(who, "spawn_agent", {}), success: false })),
    fc.record({
      timestamp: fc.constant(daysAgo(0)),
      event_type: event,
      agent_id: name,
      details: fc.record({ actor: name, note: name, change_id: fc.nat() }),
    }),
  );
  const escape = (text) => text.replaceAll(/[^]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
  const spelling = fc.constantFrom(
    (json) => json,
    (json) => json.replaceAll(/[^\0-~]/g, escape),
    (json) => json.replaceAll(/[Bk]/g, escape),
    (json) => json.replaceAll("/", "\\/"),
    (json) => json.replaceAll(/"change_id":(\d+)/g, '"change_id":$1e2'),
    (json) => JSON.stringify(JSON.parse(json), null, "\t").replaceAll("\n", " "),
  );
  const property = fc.property(rows, spelling, (written, spell) => {
    const line = spell(JSON.stringify(written));
    const row = readRow(line);
    const values = [row.event, row.who, row.reason, ...row.targets, ...Object.values(row.details)];
    const queries = [
      ...values.flatMap((value) => [{ q: value.toUpperCase() }, { agent: value }, { reason: value }]),
      ...AUDIT_KINDS.map((kind) => ({ kind })),
    ];
    for (const filter of queries.map((query) => rowFilter(query)))
      if (filter.matches(row)) expect(filter.mayMatch(Buffer.from(line).toString("latin1"))).toBe(true);
  });
  fc.assert(property, { numRuns: 200 });
});

test("a search finds a row however its JSON is spelled", async () => {
  const { dir, run } = openHome();
  const line = JSON.stringify(denied("ann", "cho"));
  appendRows(dir, TOOLS, [
    { input: { timestamp: "2001-01-01T00:00:00Z" }, ...denied("ann", "cho") },
    line.replaceAll("ann", "\\u0061nn"),
    line.replaceAll('":', '" : '),
  ]);
  for (const query of [{ since: daysAgo(1) }, { agent: "ann" }, { q: "ANN" }, { kind: "denial" }])
    expect(whoIn(await readAll(run, query))).toEqual(["ann", "ann", "ann"]);
});

test("what DuDuClaw logs of a call's input and result can be neither seen nor searched", async () => {
  const { dir, run } = openHome();
  const call = gatewayCall("ann", "spawn_agent", { agent_id: "bob", task: SECRET });
  appendRows(dir, TOOLS, [
    { ...call, result_text: SECRET },
    { ...call, tool_name: "other", params_summary: SECRET },
  ]);
  appendRows(dir, SECURITY, [{ timestamp: daysAgo(1), event_type: "injection", details: { message: SECRET } }]);

  const { items } = await run(listAudit);
  expect(items).toMatchObject([{ kind: "tool" }, { kind: "delegation", targets: ["bob"] }, { kind: "other" }]);
  expect(JSON.stringify(items) + (await (await run(exportAudit)).text())).not.toContain(SECRET);
  expect((await readAll(run, { q: SECRET })).items).toEqual([]);
});

test("the export has every matching row, and no cell that runs as a formula", async () => {
  const { dir, run } = openHome();
  const formulas = ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", " =1", '=HYPERLINK("x")\nmore', "＝1"];
  appendRows(dir, TOOLS, [
    ...Array.from({ length: 1200 }, () => denied("ann", "小周")),
    allowed("ann", "bob"),
    ...formulas.map((formula) => denied("ann", formula)),
  ]);
  const response = await run(exportAudit, { kind: "denial" }, AUDITOR);
  const { data } = Papa.parse(await response.text(), { header: true, skipEmptyLines: true });
  expect(data).toHaveLength(1208);
  expect(data.slice(0, 8).map(({ target }) => target)).toEqual(formulas.map((formula) => `'${formula}`).reverse());
  expect(data.at(-1)).toMatchObject({ kind: "denial", who: "ann", target: "小周", reason: "different_department" });
});

test("refuses managers, and a filter that means nothing", async () => {
  const { run } = openHome();
  for (const operation of [listAudit, exportAudit])
    await expect(run(operation, {}, managerOf("ceo"))).rejects.toMatchObject({ code: "forbidden" });
  for (const query of [{ since: "yesterday" }, { before: "12" }, { kind: "all" }])
    await expect(run(listAudit, query)).rejects.toMatchObject({
      message: expect.stringContaining(Object.keys(query)[0]),
    });
});

test("a search finds agents by the names that the page shows", async () => {
  const { dir, run } = openHome();
  replaceIn(dir, "agents/bob/agent.toml", /display_name = .*/, 'display_name = "Robert 王"');
  appendRows(dir, TOOLS, [denied("bob", "cho"), allowed("ann", "bob"), allowed("bobby", "ann"), allowed("cho", "ann")]);
  appendRows(dir, TOOLS, [gatewayCall("ceo", "send_to_agent", { agent_id: "bob" })]);
  const found = async (q) => whoIn(await readAll(run, { q }));
  expect(await found("robert 王")).toEqual(["ceo", "ann", "bob"]);
  expect(await found("ROB cho")).toEqual(["bob"]);
  expect(await (await run(exportAudit, { q: "王 denied" })).text()).toContain("delegation_denied,bob,cho");
});

test.each([
  allowed("bob", "ann"),
  denied("ann", "bob"),
  deniedAtDispatch("bob", "ann"),
  gatewayCall("ann", "tasks_create", { assigned_to: "\n bob " }),
  gatewayCall("ann", "create_task", { steps: [{ agent: "cho" }, { agent: "bob" }] }),
  { ...gatewayCall("ann", "send_to_agent", { agent_id: "bob" }), input: undefined },
])("the quick look finds a named agent wherever a row has its id (%#)", (row) => {
  const line = JSON.stringify(row);
  const { mayMatch, matches } = rowFilter({ q: "dana" }, [{ id: "bob", display_name: "Dana" }]);
  expect([mayMatch(line), matches(readRow(line))]).toEqual([true, true]);
  expect(mayMatch(line.replaceAll("bob", "eve"))).toBe(false);
});

test("a date takes in its whole day, at either end", async () => {
  const { dir, run } = openHome();
  const times = ["04T23:59:59Z", "05T00:00:00Z", "05T23:59:59Z", "06T00:00:00Z"];
  appendRows(
    dir,
    TOOLS,
    times.map((time, index) => allowed(`a${index}`, "bob", `2026-03-${time}`)),
  );
  expect(whoIn(await readAll(run, { since: "2026-03-05", until: "2026-03-05" }))).toEqual(["a2", "a1"]);
  const zoned = { since: "2026-03-05T08:00+08:00", until: "2026-03-05T23:59:59.999Z" };
  expect(whoIn(await readAll(run, zoned))).toEqual(["a2", "a1"]);
  for (const since of ["2026-02-30", "2026-03-05T08:00", "2026-03-05T08:00 08:00"])
    await expect(run(listAudit, { since })).rejects.toThrow("a time with a zone");
  await expect(run(listAudit, { since: "2026-03-06", until: "2026-03-05" })).rejects.toMatchObject({
    code: "empty_period",
  });
});
