import { expect, test } from "vitest";
import { setStatus, updateAgents } from "@/lib/operations/agents";
import { getMatrix } from "@/lib/operations/chart";
import { setCapabilities, getConnection } from "@/lib/operations/connect";
import { confirmStage, getGrant, getPolicies, savePolicies } from "@/lib/operations/grants";
import { createGuardrail } from "@/lib/operations/guardrails";
import { CUSTCO, openScene, POLICIES, SUB_RECORD } from "../grants/scene";
import { replaceIn, write } from "../support/home";
import { openHome } from "../support/open-home";
import { SMALL_ORG } from "../support/org";

const MOVE = { ids: ["cho"], department: "sales" };
const messageOf = ({ notices }, code) => notices.find((notice) => notice.code === code)?.message;
const policies = async (run, text, more = {}) =>
  run(savePolicies, { text, revision: (await run(getPolicies)).revision, ...more });

test("a save is refused if it would open other routes than its review showed", async () => {
  const { dir, run } = openHome({ ...SMALL_ORG, policy: "hierarchy" });
  const review = () => run(updateAgents, { ...MOVE, dry_run: true });
  const save = ({ fingerprint }) => run(updateAgents, { ...MOVE, reviewed: fingerprint });
  const first = await review();
  expect(first.impact.gained).toBe(0);
  replaceIn(dir, "config.toml", "hierarchy", "department");
  await expect(save(first)).rejects.toMatchObject({ status: 409, code: "stale_review" });

  // The totals stay the same: one leaves the department, and another joins it.
  const second = await review();
  await run(updateAgents, { ids: ["bob"], department: "" });
  await run(updateAgents, { ids: ["intern"], department: "sales" });
  expect((await review()).impact).toEqual(second.impact);
  await expect(save(second)).rejects.toMatchObject({ code: "stale_review" });

  const third = await review();
  await run(updateAgents, { ids: ["bob"], reports_to: "ann" });
  expect((await save(third)).impact).toEqual({ gained: 6, lost: 0 });
});

test("a review counts a pause, and tells a paused agent's move from what follows on resuming", async () => {
  const { run } = openHome();
  const impactOf = async (operation, input) => (await run(operation, { ...input, dry_run: true })).impact;
  expect(await impactOf(setStatus, { id: "cho", status: "paused" })).toMatchObject({ gained: 0, lost: 4 });
  await run(setStatus, { id: "cho", status: "paused" });
  const move = await run(updateAgents, { ...MOVE, dry_run: true });
  expect(move.impact).toMatchObject({ gained: 0, lost: 0, on_resuming: { gained: 6, lost: 0 } });
  expect(messageOf(move, "impact_on_resuming")).toContain("6 routes");
  await run(updateAgents, MOVE);
  expect(await impactOf(setStatus, { id: "cho", status: "active" })).toMatchObject({
    gained: 10,
    on_resuming: { gained: 0 },
  });
});

test("a change of forbids has an impact, and meets the guardrails", async () => {
  const { run } = openHome();
  const forbid = 'forbid (principal == Agent::"ann", action == Action::"delegate", resource == Agent::"bob")';
  expect((await policies(run, `${forbid};`)).impact).toEqual({ gained: 0, lost: 1 });
  const rule = { kind: "never", from: { type: "agent", name: "ann" }, to: { type: "agent", name: "bob" } };
  expect(await run(createGuardrail, rule)).toMatchObject({ state: "holds" });
  for (const weaker of ["", `${forbid} when { context.now < datetime("2999-01-01") };`])
    await expect(policies(run, weaker)).rejects.toMatchObject({ code: "guardrail_broken" });
});

test("a review and the matrix name a forbid that cannot be counted for the whole org", async () => {
  const { dir, run } = openHome();
  const many = Array.from({ length: 41 }, (_, index) => `Agent::"a${index}"`);
  for (const condition of ['context.now > datetime("2999-01-01")', "principal has trust", `principal in [${many}]`]) {
    write(
      dir,
      POLICIES,
      `@id("odd") forbid (principal, action == Action::"delegate", resource) when { ${condition} };`,
    );
    const named = expect.stringMatching(/"odd" \(line 1\).*cannot be counted/);
    expect(messageOf(await run(updateAgents, { ...MOVE, dry_run: true }), "forbid_uncounted")).toEqual(named);
    expect((await run(getMatrix)).notes).toEqual([named]);
  }
});

test("a review names the grants that new policies or capabilities would stop, which then say why they give nothing", async () => {
  const { run, grant } = openScene();
  const parent = await grant();
  const child = await grant({ ...SUB_RECORD, parent });
  const tools = await grant({ actions: ["tool.Read"], resource_scope: { type: "Tool", id: "*" }, stages: [] });
  expect(messageOf(await policies(run, "", { dry_run: true }), "grants_stopped")).toBe(
    `This stops 2 grants from working: acme-assist → research-agent (${parent}), research-agent → market-watch (${child}).`,
  );
  await policies(run, "");
  for (const id of [parent, child])
    expect(await run(getGrant, { id })).toMatchObject({
      state: "suspended",
      cause: expect.stringContaining("No policy lets acme-assist"),
    });

  const { revision } = (await run(getConnection, { id: "acme-assist" })).capabilities;
  const review = await run(setCapabilities, { id: "acme-assist", denied_tools: ["Read"], revision, dry_run: true });
  expect(messageOf(review, "grants_stopped")).toContain(tools);
});

const READS = 'permit (principal == Agent::"acme-assist", action == Action::"documents.read", resource';
const ON_CUSTCO = `${READS} in CustomerDocs::"CustCo");`;

test.each([
  [ON_CUSTCO, {}, "active"],
  [ON_CUSTCO, { resource_scope: { ...CUSTCO, id: "CustC0" } }, "suspended"],
  [ON_CUSTCO, { resource_scope: { ...CUSTCO, type: "CustomerDoc" } }, "suspended"],
  [ON_CUSTCO, { resource_scope: { type: "Section", id: "legal" } }, "suspended"],
  [ON_CUSTCO, { actions: ["documents.delete"] }, "suspended"],
  [ON_CUSTCO, { actions: ["documents.delete", "documents.read"] }, "active"],
  [`${READS} is Document) when { resource in CustomerDocs::"CustCo" && context.paid };`, {}, "active"],
  [`${READS} == Document::"q3");`, {}, "active"],
  [`${READS} in Folder::"/srv/a/b");`, { resource_scope: { type: "Folder", id: "/srv/a" } }, "active"],
  [`${READS} in Folder::"/srv/a/b");`, { resource_scope: { type: "Folder", id: "/srv/c" } }, "suspended"],
  [`${ON_CUSTCO} forbid (principal, action, resource) when { context has delegation_id };`, {}, "suspended"],
  [`${ON_CUSTCO} forbid (principal, action, resource) when { resource has secret };`, {}, "active"],
  ["", { actions: ["tool.Read"], resource_scope: { type: "Folder", id: "/srv" } }, "active"],
  ["", { actions: ["tool.Read"], resource_scope: { type: "folder", id: "/srv" } }, "suspended"],
  [`${READS}) when { context.now < datetime("2020-01-01") };`, {}, "suspended"],
  ["", { actions: ["tool.Bash"], resource_scope: { type: "Folder", id: "/srv" } }, "suspended"],
  ["", { actions: ["tool.Read"], resource_scope: { type: "Tool", id: "Read" } }, "suspended"],
  ["", { actions: ["tool.Bash"], resource_scope: { type: "Tool", id: "Bsh" } }, "suspended"],
  ["", { actions: ["tool.send_to_agent"], resource_scope: { type: "Department", id: "reserch" } }, "suspended"],
  ["", { actions: ["delegate"], resource_scope: { type: "Department", id: "research" } }, "active"],
  ["", { actions: ["delegate"], resource_scope: { type: "Agent", id: "outsider" } }, "suspended"],
])("under %j a grant with %j is %s", async (text, terms, state) => {
  const { run, grant } = openScene(text);
  const shown = await run(getGrant, { id: await grant(terms) });
  expect([shown.state, shown.cause === null]).toEqual([state, state === "active"]);
});

test("a use shows that one scope is inside another", async () => {
  const { run, grant, ask } = openScene(ON_CUSTCO);
  const branch = { ...CUSTCO, id: "CustCo Asia" };
  const id = await grant({ resource_scope: branch });
  await expect
    .poll(async () => ask(id, { parents: [branch, CUSTCO] }).allowed && (await run(getGrant, { id })).state)
    .toBe("active");
});

test("a sub-grant's confirmed stage is held back until its parent's is confirmed", async () => {
  const { run, grant } = openScene();
  const parent = await grant();
  const id = await grant({ ...SUB_RECORD, parent, stages: [{ name: "ok", actions: ["email.send"] }] });
  expect((await run(confirmStage, { id, name: "ok" })).held_back).toEqual(["email.send"]);
  await run(confirmStage, { id: parent, name: "review" });
  expect((await run(getGrant, { id })).held_back).toEqual([]);
});

test("a pause is not refused by a guardrail, and its review names the one that it stops", async () => {
  const { run } = openHome();
  await run(createGuardrail, {
    kind: "always",
    from: { type: "agent", name: "ann" },
    to: { type: "agent", name: "bob" },
  });
  expect(messageOf(await run(setStatus, { id: "cho", status: "paused" }), "guardrail_stopped")).toBeUndefined();
  expect(messageOf(await run(setStatus, { id: "bob", status: "paused" }), "guardrail_stopped")).toContain(
    "ann always reaches bob",
  );
});
