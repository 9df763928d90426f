import { expect, test } from "vitest";
import { auditChange } from "@/lib/changes/audit-change";
import * as operations from "@/lib/operations";
import { openHome } from "../support/open-home";
import { appendRows, daysAgo, SECURITY } from "./rows";

const { listAudit, exportAudit } = operations;
const ORG = {
  agents: [
    { id: "top", role: "main" },
    { id: "old-boss", reports_to: "top" },
    { id: "new-boss", reports_to: "top", display_name: "Nadia" },
    { id: "ann", reports_to: "old-boss", department: "Sales" },
    { id: "bob", reports_to: "old-boss" },
    { id: "cho", reports_to: "top" },
  ],
};

/** Those under whom the filter, the search and the export all find an event. */
async function foundUnder(run, event, ids = ORG.agents.map(({ id }) => id)) {
  const found = [];
  for (const id of ids) {
    const lists = [await run(listAudit, { agent: id }), await run(listAudit, { q: id })];
    const answers = lists.map(({ items }) => items.some((item) => [item.event, item.details.action].includes(event)));
    answers.push((await (await run(exportAudit, { agent: id })).text()).includes(event));
    expect(new Set(answers).size, id).toBe(1);
    if (answers[0]) found.push(id);
  }
  return found;
}

const moveOf = (id) => ({ type: "field", id, field: "reports_to", before: "old-boss", after: "new-boss" });
const change = (edits) => ({ actor: "admin@example.com", via: "api", action: "some_change", edits });
const rowOf020 = (edits, edit_count = edits.length) => ({
  timestamp: daysAgo(0),
  event_type: "org_changed",
  agent_id: "",
  details: { actor: "admin@example.com", via: "api", change_id: 1, action: "some_change", edit_count, edits },
});

test.each([
  ["a pair", [{ type: "pair", list: "allow", entry: ["ann", "cho"], before: false, after: true }], ["ann", "cho"]],
  ["a move of two", ["ann", "bob"].map(moveOf), ["old-boss", "new-boss", "ann", "bob"]],
  ["a removal", [{ type: "row", id: "cho", before: { reports_to: "top" }, after: null }], ["top", "cho"]],
  ["a setting", [{ type: "setting", key: "policy", before: "ann", after: "open" }], []],
])("%s is found under those it touches, in today's rows and in those of 0.2.0", async (_, edits, touched) => {
  const [today, earlier] = [openHome(ORG), openHome(ORG)];
  await auditChange(today.instance, change(edits), 1);
  appendRows(earlier.dir, SECURITY, [rowOf020(edits)]);
  for (const { run } of [today, earlier]) expect(await foundUnder(run, "some_change")).toEqual(touched);
});

test("a removed manager's row is found under it, its reports, and their new manager and its own", async () => {
  const { run } = openHome(ORG);
  const { revision } = await run(operations.getAgent, { id: "old-boss" });
  await run(operations.removeAgent, { id: "old-boss", reassign_to: "new-boss", revision });
  expect(await foundUnder(run, "org_changed")).toEqual(["top", "old-boss", "new-boss", "ann", "bob"]);
});

test("a change of any size is found once under each agent, by id or by name", async () => {
  const { run, instance } = openHome(ORG);
  const ids = Array.from({ length: 5000 }, (_, index) => `agent-${index}-`.padEnd(64, "x"));
  const huge = { type: "tools", id: "cho", field: "denied_tools", before: [], after: ["x".repeat(500_000)] };
  await auditChange(instance, change([huge, ...ids.map(moveOf)]), 1);
  for (const query of [{ agent: "cho" }, { agent: ids[20] }, { agent: ids.at(-1) }, { q: "nadia" }])
    expect(await run(listAudit, query)).toMatchObject({ items: [{ details: { change_id: "1" } }], skipped: 0 });
  expect((await (await run(exportAudit)).text()).match(/agent-\d+-x+/g).sort()).toEqual(ids.sort());
});

test("a row of 0.2.0 that lists only some of its edits says so, and odd edits do no harm", async () => {
  const { dir, run } = openHome(ORG);
  const odd = [null, 7, { type: "row", id: {}, before: 1 }, { type: "field", field: "reports_to", before: [] }];
  appendRows(dir, SECURITY, [rowOf020([moveOf("ann"), ...odd], 70)]);
  expect((await run(listAudit)).items).toMatchObject([{ targets: ["ann", "old-boss", "new-boss"], incomplete: true }]);
});

test("a guardrail is named, and found under its parties of before and after", async () => {
  const { run } = openHome(ORG);
  const rule = { kind: "never", from: { type: "agent", name: "bob" }, to: { type: "agent", name: "cho" } };
  const { id, revision } = await run(operations.createGuardrail, rule);
  await run(operations.updateGuardrail, { ...rule, id, revision, from: { type: "department", name: "Sales" } });
  await run(operations.deleteGuardrail, { id });
  expect(await foundUnder(run, "guardrail_changed")).toEqual(["bob", "cho"]);
  expect((await run(listAudit, { q: "never sales" })).items).toMatchObject([
    { event: "guardrail_deleted", details: { rule: "never", from_department: "Sales", to: "cho" } },
    { event: "guardrail_changed", details: { was_from: "bob" } },
  ]);
});

test("a manager's account is found under its agent", async () => {
  const { run } = openHome(ORG);
  await run(operations.createAccount, {
    email: "m@example.com",
    password: "long enough",
    role: "manager",
    agent: "cho",
  });
  expect(await foundUnder(run, "account_created")).toEqual(["cho"]);
});

test("a real move of more agents than a row lists edits is found under the last of them", async () => {
  const ids = Array.from({ length: 30 }, (_, index) => `clerk-${index}`);
  const { run } = openHome({ agents: [...ORG.agents, ...ids.map((id) => ({ id, reports_to: "old-boss" }))] });
  await run(operations.updateAgents, { ids, reports_to: "new-boss" });
  expect(await foundUnder(run, "org_changed", ids)).toEqual(ids);
});
