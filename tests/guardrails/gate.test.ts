import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createAgent, getAgent, removeAgent, renameDepartment, updateAgents } from "@/lib/operations/agents";
import { changePairs, checkDelegation, getDelegation, saveDelegation } from "@/lib/operations/delegation";
import { checkBrokenGuardrails } from "@/lib/operations/doctor/checks/guardrails";
import { createGuardrail, deleteGuardrail, listGuardrails, updateGuardrail } from "@/lib/operations/guardrails";
import { undoChange } from "@/lib/operations/history";
import { importCsv } from "@/lib/operations/import";
import { agentActor, AUDITOR, managerOf } from "../support/context";
import { readRows, replaceIn, sharedFiles, write } from "../support/home";
import { openHome } from "../support/open-home";

const agent = (name) => ({ type: "agent", name });
const department = (name) => ({ type: "department", name });
const SALES_NEVER_OPS = { kind: "never", from: department("sales"), to: department("ops") };
const refusalOf = (promise) =>
  promise.then(
    () => expect.unreachable("it was not refused"),
    (error) => error,
  );

async function guarded(...rules) {
  const home = openHome();
  for (const rule of rules) await home.run(createGuardrail, rule);
  const states = async () => (await home.run(listGuardrails)).items.map(({ state }) => state);
  const findings = () => checkBrokenGuardrails(home.instance, home.instance.home.snapshot());
  return { ...home, states, findings };
}

test("every kind of change that would break a rule is refused, naming the pair", async () => {
  const { dir, run, states } = await guarded(SALES_NEVER_OPS);
  const before = sharedFiles(dir);
  const { revision } = await run(getDelegation);
  const attempts = [
    [changePairs, { add: [["bob", "cho"]] }],
    [changePairs, { add: [["bob", "cho"]], dry_run: true }],
    [saveDelegation, { policy: "open", revision }],
    [updateAgents, { ids: ["cho"], reports_to: "bob" }],
    [createAgent, { id: "mole", reports_to: "bob", department: "ops" }],
    [importCsv, { file: Buffer.from("id,manager\nbob,cho") }],
  ];
  for (const [operation, input] of attempts) {
    const { code, message, details } = await refusalOf(run(operation, input));
    expect(code).toBe("guardrail_broken");
    expect(message).toContain(
      `“department sales never reaches department ops”: ${details.pair.join(" could delegate to ")}`,
    );
  }
  expect(sharedFiles(dir)).toEqual(before);
  expect(await states()).toEqual(["holds"]);
});

test("an always rule keeps a pair from being removed or undone, and decides nothing itself", async () => {
  const { run, states } = await guarded({ kind: "always", from: agent("Ann"), to: agent("小周") });
  expect(await states()).toEqual(["broken"]);
  expect((await run(checkDelegation, { from: "ann", to: "cho" })).allowed).toBe(false);
  const { change_id } = await run(changePairs, { add: [["ann", "cho"]] });
  expect(await states()).toEqual(["holds"]);
  await expect(run(changePairs, { remove: [["ann", "cho"]] })).rejects.toThrow("ann could not delegate to cho");
  await expect(run(undoChange, { id: change_id })).rejects.toMatchObject({ code: "guardrail_broken" });
});

test("a rule broken outside is a doctor error, and blocks neither other changes nor its repair", async () => {
  const { dir, run, states, findings } = await guarded(SALES_NEVER_OPS);
  expect(await findings()).toEqual([]);
  replaceIn(dir, "config.toml", "allow = [", 'allow = [["ann", "cho"], ["bob", "cho"],');
  expect(await findings()).toMatchObject([
    { code: "guardrail_broken", severity: "error", agents: ["ann", "cho", "bob"] },
  ]);

  await run(updateAgents, { ids: ["intern"], reports_to: "bob" });
  await expect(run(changePairs, { add: [["ann", "ops-lead"]] })).rejects.toThrow("ann could delegate to ops-lead");
  await run(changePairs, { remove: [["ann", "cho"]] });
  expect((await run(listGuardrails)).items).toMatchObject([{ pairs: 6, breaking: 1, examples: [["bob", "cho"]] }]);
  await run(changePairs, { remove: [["bob", "cho"]] });
  expect(await states()).toEqual(["holds"]);
});

test("a manager or an agent learns a breaking pair only if they see both", async () => {
  const hidden = await guarded({ kind: "always", from: department("sales"), to: agent("cho") });
  const attempts = [
    [updateAgents, { ids: ["intern"], department: "sales" }, managerOf("sales-lead")],
    [createAgent, { id: "new", department: "sales" }, agentActor("sales-lead")],
  ];
  for (const attempt of attempts) {
    const { code, text, details } = await refusalOf(hidden.run(...attempt));
    expect(code).toBe("guardrail_broken");
    expect(JSON.stringify([text, details])).not.toMatch(/cho|ops/);
  }
  const seen = await guarded({ kind: "never", from: agent("bob"), to: agent("intern") });
  await expect(seen.run(updateAgents, { ids: ["intern"], reports_to: "bob" }, managerOf("sales-lead"))).rejects.toThrow(
    "That would break a guardrail: bob could delegate to intern.",
  );
});

test("a manager cannot take someone out of a guarded department", async () => {
  const { run } = await guarded(SALES_NEVER_OPS);
  const leaving = run(updateAgents, { ids: ["bob"], department: "" }, managerOf("sales-lead"));
  await expect(leaving).rejects.toMatchObject({ code: "beyond_reach" });
});

test("a department is renamed only once its rules point at the new name", async () => {
  const { run, states } = await guarded(SALES_NEVER_OPS);
  const rename = () => run(renameDepartment, { from: "ops", to: "back office" });
  await expect(rename()).rejects.toMatchObject({ code: "guardrail_vacated" });

  const [{ id, revision }] = (await run(listGuardrails)).items;
  const pointed = { ...SALES_NEVER_OPS, to: department("back office"), id, revision };
  await expect(run(updateGuardrail, pointed)).rejects.toMatchObject({ code: "unknown_department" });
  expect(await run(updateGuardrail, { ...pointed, allow_empty: true })).toMatchObject({ state: "vacant" });
  await rename();
  expect(await states()).toEqual(["holds"]);
  await expect(run(changePairs, { add: [["ann", "cho"]] })).rejects.toMatchObject({ code: "guardrail_broken" });
});

test("an agent that a rule names is not removed, and one removed outside is reported and may come back", async () => {
  const { dir, run, states, findings } = await guarded({ kind: "always", from: agent("ops-lead"), to: agent("cho") });
  const { revision } = await run(getAgent, { id: "cho" });
  await expect(run(removeAgent, { id: "cho", revision })).rejects.toMatchObject({ code: "guardrail_vacated" });

  rmSync(join(dir, "agents/cho"), { recursive: true });
  replaceIn(dir, "org.toml", /\[agents\.cho\][^[]*/, "");
  expect(await findings()).toMatchObject([{ code: "guardrail_vacant", severity: "error", agents: ["cho"] }]);
  await run(createAgent, { id: "cho", reuse_id: true });
  expect(await states()).toEqual(["broken"]);
});

test("an agent that DuDuClaw pauses or marks as deleted does not leave its rules looking sound", async () => {
  const { dir, states } = await guarded(
    { kind: "always", from: agent("ops-lead"), to: agent("cho") },
    { kind: "never", from: agent("ann"), to: agent("cho") },
  );
  replaceIn(dir, "agents/cho/agent.toml", '"active"', '"paused"');
  expect(await states()).toEqual(["vacant", "holds"]);
  replaceIn(dir, "agents/cho/agent.toml", '"paused"', '"deleted"');
  expect(await states()).toEqual(["vacant", "vacant"]);
});

test("while the policy cannot be read, no rule is said to hold and no move slips past", async () => {
  const { dir, run, states } = await guarded(SALES_NEVER_OPS);
  const move = () => run(updateAgents, { ids: ["cho"], reports_to: "bob" });
  replaceIn(dir, "config.toml", '"department"', '"departmnet"');
  expect(await states()).toEqual(["unknown"]);
  await expect(move()).rejects.toMatchObject({ code: "guardrails_untestable" });
  await run(saveDelegation, { policy: "department", revision: (await run(getDelegation)).revision });
  write(dir, "config.toml", "[delegation");
  expect(await states()).toEqual(["unknown"]);
  await expect(move()).rejects.toMatchObject({ code: "guardrails_untestable" });
});

test("only admins edit rules, mistakes are refused, and each edit is audited", async () => {
  const { dir, run } = await guarded(SALES_NEVER_OPS);
  const [{ id, revision }] = (await run(listGuardrails, {}, AUDITOR)).items;
  const codeOf = async (...call) => (await refusalOf(run(...call))).code;
  expect(await codeOf(listGuardrails, {}, managerOf("ceo"))).toBe("forbidden");
  expect(await codeOf(deleteGuardrail, { id }, AUDITOR)).toBe("forbidden");
  expect(await codeOf(createGuardrail, { ...SALES_NEVER_OPS, kind: "always" })).toBe("guardrail_exists");
  expect(await codeOf(createGuardrail, { ...SALES_NEVER_OPS, to: department("Ops") })).toBe("unknown_department");
  expect(await codeOf(createGuardrail, { ...SALES_NEVER_OPS, to: agent("nobody") })).toBe("unknown_agent");
  expect(await codeOf(createGuardrail, { kind: "never", from: agent("ann"), to: agent("Ann") })).toBe(
    "guardrail_on_self",
  );
  const [listed] = (await run(listGuardrails)).items;
  expect(await codeOf(updateGuardrail, { ...listed, note: "cut\0short" })).toBe("invalid_input");
  expect(await run(updateGuardrail, { ...listed, note: "Audit finding" })).toMatchObject({ note: "Audit finding" });
  expect(await codeOf(updateGuardrail, { ...SALES_NEVER_OPS, id, revision })).toBe("stale_revision");
  await run(deleteGuardrail, { id });
  expect(await codeOf(deleteGuardrail, { id })).toBe("guardrail_not_found");
  const events = readRows(dir, "security_audit.jsonl").map(({ event_type }) => event_type);
  expect(events).toEqual(["guardrail_created", "guardrail_changed", "guardrail_deleted"]);
});

test("Explain offers no fix that a guardrail would refuse, and names the rule to admins only", async () => {
  const { run } = await guarded(SALES_NEVER_OPS);
  for (const [from, to] of [
    ["ann", "cho"],
    ["cho", "ann"],
  ]) {
    const { message, fixes } = await run(checkDelegation, { from, to });
    expect(message).toContain("“department sales never reaches department ops” keeps them apart");
    expect(fixes.map(({ kind }) => kind)).toEqual(["through_manager"]);
  }
  const { message } = await run(checkDelegation, { from: "ann", to: "cho" }, managerOf("ceo"));
  expect(message).toContain("A guardrail keeps them apart");
  expect((await run(checkDelegation, { from: "intern", to: "cho" })).fixes[0].kind).toBe("add_pair");
});
