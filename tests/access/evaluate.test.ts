import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { hashLine } from "@/lib/audit/lines";
import { evaluateAccess, evaluateBatch } from "@/lib/operations/access/evaluate";
import { read } from "@/tests/support/home";
import { openHome } from "@/tests/support/open-home";
import { agent, delegation, denialsIn } from "./serve";

const decisions = ({ evaluations }) => evaluations.map(({ decision }) => decision);
const fromAnn = (targets, evaluations_semantic?) => ({
  subject: agent("ann"),
  action: { name: "delegate" },
  evaluations: targets.map((id) => ({ resource: agent(id) })),
  options: { evaluations_semantic },
});

describe("one evaluation", () => {
  test("a denial leaves one row, and an allow none", async () => {
    const { dir, run } = openHome();
    await run(evaluateAccess, delegation("ann", "bob"));
    await run(evaluateAccess, delegation("ann", "cho"));
    const details = { sender: "ann", target: "cho", reason: "different_department", policy: "department" };
    expect(denialsIn(dir)).toMatchObject([
      { event_type: "delegation_denied", agent_id: "cho", details: { ...details, path_kind: "authzen" } },
    ]);
  });

  test("a denial stands when its row cannot be written", async () => {
    const { dir, run } = openHome();
    mkdirSync(join(dir, "security_audit.jsonl"));
    const logged = vi.spyOn(console, "error").mockImplementation(() => {});
    expect(await run(evaluateAccess, delegation("ann", "cho"))).toMatchObject({ decision: false });
    expect(logged).toHaveBeenCalledWith(expect.stringContaining("missing from the audit log"));
    logged.mockRestore();
  });

  test("Cedar's spelling of the type meets the same rules", async () => {
    const { run } = openHome();
    const asked = { subject: { type: "Agent", id: "ann" }, resource: { type: "Agent", id: "cho" } };
    const { context } = await run(evaluateAccess, { ...asked, action: { name: "delegate" } });
    expect(context).toEqual({ reason: "different_department" });
  });

  test("a subject that is no agent is denied, whatever its id", async () => {
    const { run } = openHome();
    const asked = { ...delegation("ceo", "ann"), subject: { type: "user", id: "ceo" } };
    expect(await run(evaluateAccess, asked)).toMatchObject({ decision: false, context: { reason: "invalid_request" } });
  });

  test("unknown keys are ignored", async () => {
    const { run } = openHome();
    const subject = { ...agent("ann"), properties: { team: "x" }, extra: 1 };
    const asked = { ...delegation("ann", "bob"), subject, context: { time: "now" }, future: true };
    expect(await run(evaluateAccess, asked)).toMatchObject({ decision: true });
  });
});

describe("a batch", () => {
  test.each([
    [undefined, ["cho", "bob", "ops-lead", "ceo"], [false, true, false, true]],
    ["execute_all", ["cho", "bob", "ops-lead"], [false, true, false]],
    ["deny_on_first_deny", ["bob", "cho", "ops-lead", "ceo"], [true, false]],
    ["permit_on_first_permit", ["cho", "bob", "ops-lead"], [false, true]],
  ])("%s answers in order, and audits only what it judged", async (semantic, targets, expected) => {
    const { dir, run } = openHome();
    expect(decisions(await run(evaluateBatch, fromAnn(targets, semantic)))).toEqual(expected);
    expect(denialsIn(dir).map((row) => row.agent_id)).toEqual(targets.filter((_, index) => expected[index] === false));
  });

  test("an item replaces a default, and a null does not", async () => {
    const { run } = openHome();
    const evaluations = [{}, { subject: agent("ceo") }, { subject: null, resource: agent("bob") }];
    const reply = await run(evaluateBatch, { ...delegation("ann", "cho"), evaluations });
    expect(decisions(reply)).toEqual([false, true, true]);
  });

  test.each([undefined, []])("with evaluations of %j it is one evaluation", async (evaluations) => {
    const reply = await openHome().run(evaluateBatch, { ...delegation("ann", "bob"), evaluations });
    expect(reply).toEqual({ decision: true, context: { reason: "same_department" } });
  });

  test("a malformed item is denied with its cause, and the rest are answered", async () => {
    const { run } = openHome();
    const { evaluations } = await run(evaluateBatch, {
      evaluations: [{ subject: agent("ann"), resource: agent("bob") }, delegation("ann", "bob")],
    });
    expect(evaluations).toMatchObject([
      { decision: false, context: { error: { status: 400, message: expect.stringContaining("action") } } },
      { decision: true },
    ]);
  });

  test("1,000 denials form one chain, and 1,001 evaluations are refused", async () => {
    const { dir, run } = openHome();
    await expect(run(evaluateBatch, fromAnn(Array(1001).fill("cho")))).rejects.toMatchObject({ status: 413 });
    await run(evaluateBatch, fromAnn(Array(1000).fill("cho")));
    const lines = read(dir, "security_audit.jsonl").trimEnd().split("\n");
    expect(lines).toHaveLength(1000);
    expect(lines.slice(1).map((line) => JSON.parse(line)._prev_hash)).toEqual(lines.slice(0, -1).map(hashLine));
  });
});
