import { expect, test } from "vitest";
import { evaluateAccess } from "@/lib/operations/access/evaluate";
import { createToken } from "@/lib/operations/accounts";
import { changePairs } from "@/lib/operations/delegation";
import { reviewPairs } from "@/lib/operations/delegation";
import { createSchedule } from "@/lib/operations/schedules";
import { allowed, appendRows, daysAgo, denied, deniedAtDispatch, gatewayCall, SECURITY, TOOLS } from "../audit/rows";
import { agentActor } from "../support/context";
import { write } from "../support/home";
import { openHome } from "../support/open-home";
import { SMALL_ORG } from "../support/org";

const OTHER_TRAFFIC = [allowed("ann", "cho", daysAgo(45)), allowed("ceo", "bob", daysAgo(2))];

function homeWith(rows, org = { pairs: [["ann", "cho"]] }) {
  const home = openHome({ ...SMALL_ORG, ...org });
  appendRows(home.dir, TOOLS, rows);
  return { ...home, review: async () => (await home.run(reviewPairs)).items };
}

test("a pair is redundant if its two could delegate without it, but not thanks to the open policy", async () => {
  const pairs = [
    ["ann", "bob"],
    ["intern", "ceo"],
    ["ann", "cho"],
  ];
  const byLine = { pair: ["intern", "ceo"], verdict: "redundant", reason: "reports_to" };
  expect(await homeWith([], { pairs }).review()).toEqual([
    { pair: ["ann", "bob"], verdict: "redundant", reason: "same_department" },
    byLine,
  ]);
  for (const policy of ["hierarchy", "open"]) expect(await homeWith([], { pairs, policy }).review()).toEqual([byLine]);
});

test("a pair with no delegation in 30 days is unused, and goes in one step", async () => {
  const failed = { ...gatewayCall("ann", "spawn_agent", { agent_id: "cho" }), success: false };
  const quoted = gatewayCall("ann", "tasks_create", { title: '"assigned_to":"cho"' });
  const { run, review } = homeWith([...OTHER_TRAFFIC, denied("ann", "cho"), failed, quoted]);
  expect(await review()).toEqual([{ pair: ["ann", "cho"], verdict: "unused" }]);
  await run(changePairs, { remove: (await review()).map(({ pair }) => pair) });
  expect(await review()).toEqual([]);
});

test.each([
  ["Orgate's row, in either direction", allowed("cho", "ann", daysAgo(29))],
  ["send_to_agent", gatewayCall("ann", "send_to_agent", { agent_id: " cho\n" })],
  ["schedule_task", gatewayCall("ann", "schedule_task", { agent_id: "cho" })],
  ["tasks_create", gatewayCall("ann", "tasks_create", { assigned_to: "cho" })],
  ["tasks_update", gatewayCall("ann", "tasks_update", { assigned_to: "cho" })],
  ["a plan's second step", gatewayCall("ann", "create_task", { steps: [{ agent: "bob" }, { agent: "cho" }] })],
  ["a row with no input", { ...gatewayCall("ann", "spawn_agent", { agent_id: "cho" }), input: undefined }],
  [
    "input cut short",
    { ...gatewayCall("ann", "tasks_create", {}), input: '{"assigned_to":"cho","descr', input_truncated: true },
  ],
])("a pair used through %s is not listed", async (_, row) => {
  expect(await homeWith([...OTHER_TRAFFIC, row]).review()).toEqual([]);
});

test("a pair that a schedule needs is in use, however seldom that fires", async () => {
  const { dir, run, review } = homeWith([]);
  await run(createSchedule, { cron: "0 9 1 1 *", task: "Yearly count", agent_id: "cho" }, agentActor("ann"));
  write(dir, TOOLS, "");
  appendRows(dir, TOOLS, OTHER_TRAFFIC);
  expect(await review()).toEqual([]);
});

test("a pair added within the 30 days is not listed", async () => {
  const { run, review } = homeWith(OTHER_TRAFFIC, { pairs: [] });
  await run(changePairs, { add: [["ann", "cho"]] });
  expect(await review()).toEqual([]);
});

test("where the logs cannot show that a pair is idle, the review says why", async () => {
  const doubtOf = async ({ review }) => (await review()).map(({ verdict, doubt }) => `${verdict}: ${doubt}`).join();
  const cutPlan = { ...gatewayCall("cho", "create_task", {}), input: '{"goal":"A long', input_truncated: true };
  const olderRow = { ...gatewayCall("cho", "tasks_create", {}), input: undefined };
  for (const row of [cutPlan, olderRow])
    expect(await doubtOf(homeWith([...OTHER_TRAFFIC, row]))).toBe("unclear: unnamed_targets");
  expect(await doubtOf(homeWith(OTHER_TRAFFIC.slice(1)))).toBe("unclear: short_log");
});

test("what the decision API allows is a use, and its silence is none", async () => {
  const { dir, run, review } = homeWith(OTHER_TRAFFIC);
  await run(createToken, { role: "service" });
  appendRows(dir, SECURITY, [deniedAtDispatch("bob", "cho", daysAgo(1), "authzen")]);
  expect(await review()).toMatchObject([{ verdict: "unused" }]);
  const [subject, resource] = ["cho", "ann"].map((id) => ({ type: "agent", id }));
  await run(evaluateAccess, { subject, action: { name: "delegate" }, resource });
  expect(await review()).toEqual([]);
});
