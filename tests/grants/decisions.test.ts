import { rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { groundsOf } from "@/lib/gate/authorize-request";
import { authorize } from "@/lib/grants/authorize";
import { confirmStage, getGrant, revokeGrant } from "@/lib/operations/grants";
import { replaceIn, write } from "@/tests/support/home";
import { ASSISTANT_MAY_ALL, CUSTCO, inHours, openScene, POLICIES, READING, SUB_RECORD } from "./scene";

const EVERYONE_MAY_ALL = "permit (principal, action, resource);\n";

describe("research on one customer's documents", () => {
  test.each(READING)("%s is allowed, naming the delegator's policy", async (action) => {
    const { grant, ask } = openScene();
    const id = await grant();
    const verdict = { allowed: true, reason: "granted", policies: [{ id: "assistant", line: 1 }], grant: id };
    expect(ask(id, { action })).toMatchObject(verdict);
    expect(ask(undefined, { action })).toMatchObject({ allowed: false, reason: "no_permit" });
  });

  test.each([
    ["not_the_delegate", { agent: "market-watch" }],
    ["not_the_delegate", { agent: "acme-assist" }],
    ["action_not_granted", { action: "documents.delete" }],
    ["stage_not_confirmed", { action: "email.send" }],
    ["out_of_scope", { parents: [{ type: "CustomerDocs", id: "OtherCo" }] }],
    ["out_of_scope", { parents: [{ type: "CustomerDocs", id: "custco" }] }],
    ["out_of_scope", { parents: [] }],
    ["unknown_grant", { delegationId: "dlg_nothing" }],
    ["unknown_grant", { delegationId: "" }],
    ["unknown_grant", { delegationId: "__proto__" }],
    ["invalid_request", { principal: { type: "user", id: "research-agent" } }],
  ])("%s, whatever else is permitted: %j", async (reason, changes) => {
    const { grant, ask } = openScene(EVERYONE_MAY_ALL);
    expect(ask(await grant(), changes)).toMatchObject({ allowed: false, reason });
  });

  test("the window includes its start and excludes its end, by the server's clock", async () => {
    const { grant, ask, instance } = openScene(EVERYONE_MAY_ALL);
    const delegationId = await grant({ not_before: "2999-03-31T09:00+08:00", expires: "2999-03-31T18:00Z" });
    const principal = { type: "Agent", id: "research-agent" };
    const at = (now) =>
      authorize(
        { ...groundsOf(instance), now },
        { principal, action: "documents.read", resource: CUSTCO, delegationId },
      );
    const times = ["00:59:59.999", "01:00:00.000", "17:59:59.999", "18:00:00.000"];
    expect(times.map((time) => at(`2999-03-31T${time}Z`).reason)).toEqual([
      "not_yet_valid",
      "granted",
      "granted",
      "grant_expired",
    ]);
    expect(ask(delegationId, { context: { now: "2999-03-31T12:00:00.000Z" } }).reason).toBe("not_yet_valid");
  });

  test("email joins once the review is confirmed", async () => {
    const { grant, ask, run } = openScene();
    const id = await grant();
    await run(confirmStage, { id, name: "review" });
    expect(ask(id, { action: "email.send" }).allowed).toBe(true);
  });

  test("uses and the last ten refusals are kept on the grant", async () => {
    const { grant, ask, run } = openScene();
    const id = await grant();
    ask(id);
    ask(id);
    for (let index = 0; index < 12; index++) ask(id, { action: `other.${index}` });
    const shown = await run(getGrant, { id });
    expect(shown).toMatchObject({ uses: 2, refusals: 12 });
    expect(shown.recent_refusals.map(({ action }) => action)).toEqual(
      [11, 10, 9, 8, 7, 6, 5, 4, 3, 2].map((index) => `other.${index}`),
    );
  });
});

describe("policies under a grant", () => {
  test("a grant lends nothing that its delegator lacks, even if the delegate has it", async () => {
    const { grant, ask } = openScene(`permit (principal == Agent::"research-agent", action, resource);`);
    expect(ask(await grant())).toMatchObject({ allowed: false, reason: "no_permit", agent: "acme-assist" });
  });

  test.each([
    [`forbid (principal in Department::"executive", action, resource);`, "forbidden_by_policy", "acme-assist"],
    [`forbid (principal == Agent::"research-agent", action, resource);`, "forbidden_by_policy", "research-agent"],
    [
      `forbid (principal is Agent in Department::"research", action, resource);`,
      "forbidden_by_policy",
      "research-agent",
    ],
    [
      `forbid (principal, action, resource) when { context has delegation_id };`,
      "forbidden_by_policy",
      "research-agent",
    ],
    [`forbid (principal, action, resource) when { resource.secret };`, "policy_error", "acme-assist"],
    [
      `permit (principal in Department::"research", action, resource) when { context.x };`,
      "policy_error",
      "research-agent",
    ],
  ])("%s denies the whole chain", async (policy, reason, agent) => {
    const { dir, grant, ask } = openScene();
    const child = await grant({ ...SUB_RECORD, parent: await grant() });
    write(
      dir,
      POLICIES,
      `${ASSISTANT_MAY_ALL}\n// Why.\n${policy.replace(", action,", ', action == Action::"documents.read",')}`,
    );
    const policies = [{ id: "policy1", line: 5 }];
    expect(ask(child, { agent: "market-watch" })).toMatchObject({ allowed: false, reason, agent, policies });
  });

  test("conditions see the server's time, the context and the resource's attributes", () => {
    const { ask } = openScene(`permit (principal, action, resource) when {
      context.now > datetime("2020-01-01") && context.amount.lessThan(decimal("10.0")) && resource.tags.contains("open")
    };`);
    const asking = (amount) =>
      ask(undefined, { context: { amount, now: "1999", unused: null }, attributes: { tags: ["open", null] } }).reason;
    expect([9.5, 10.5, 9.999999, "9"].map(asking)).toEqual(["permitted", "no_permit", "policy_error", "policy_error"]);
  });

  test("claimed parents cannot move an agent into a department", () => {
    const { ask } = openScene(`permit (principal in Department::"executive", action, resource);`);
    const parents = [{ type: "Department", id: "executive" }];
    expect(ask(undefined, { resource: { type: "agent", id: "research-agent" }, parents }).allowed).toBe(false);
    expect(ask(undefined, { resource: { type: "Department", id: "research" }, parents }).allowed).toBe(false);
  });

  test("a request that Cedar cannot take is denied, and the next one is decided", async () => {
    const { grant, ask } = openScene();
    const id = await grant();
    const deep = JSON.parse(`${'{"a":'.repeat(200)}1${"}".repeat(200)}`);
    const resources = [
      { type: "not a type", id: "x" },
      { type: "Document", id: "\ud800" },
    ];
    for (const changes of [{ context: deep }, ...resources.map((resource) => ({ resource }))]) {
      expect(ask(id, changes).reason).toBe("invalid_request");
      expect(ask(id).allowed).toBe(true);
    }
  });

  test("delegating under a grant needs every holder to reach the target", async () => {
    const { grant, ask, dir } = openScene("");
    const id = await grant({ actions: ["delegate"], resource_scope: { type: "Tool", id: "*" } });
    const to = (target) => ask(id, { action: "delegate", resource: { type: "agent", id: target } }).reason;
    replaceIn(dir, "org.toml", '"ops"', '"research"');
    expect([to("market-watch"), to("outsider")]).toEqual(["granted", "out_of_reach"]);
  });
});

describe("the next decision sees", () => {
  test("an edit of the policy file, a broken one and a missing one", async () => {
    const { grant, ask, dir } = openScene();
    const id = await grant();
    write(dir, POLICIES, `${ASSISTANT_MAY_ALL}forbid (principal, action`);
    expect(ask(id).reason).toBe("policies_unavailable");
    write(dir, POLICIES, ASSISTANT_MAY_ALL);
    expect(ask(id).reason).toBe("granted");
    rmSync(join(dir, POLICIES));
    expect(ask(id).reason).toBe("no_permit");
  });

  test("a revocation, a pause and a move, all the way down", async () => {
    const { grant, ask, run, dir } = openScene();
    const id = await grant();
    const child = await grant({ ...SUB_RECORD, parent: id, expires: inHours(1) });
    const below = () => ask(child, { agent: "market-watch" });
    expect(below().allowed).toBe(true);
    replaceIn(dir, "agents/acme-assist/agent.toml", '"active"', '"paused"');
    expect(below()).toMatchObject({ reason: "out_of_reach", grant: id, passing: true });
    replaceIn(dir, "agents/acme-assist/agent.toml", '"paused"', '"active"');
    replaceIn(dir, "org.toml", 'reports_to = "acme-assist"', 'reports_to = "outsider"');
    expect(below()).toMatchObject({ reason: "out_of_reach", grant: id });
    expect(await run(revokeGrant, { id })).toMatchObject({ state: "revoked", ended: 2 });
    expect(below()).toMatchObject({ reason: "grant_revoked", grant: id });
  });

  test("a broken org.toml, which would hide a department from a forbid even under the open policy", async () => {
    const { grant, ask, dir } = openScene();
    const id = await grant();
    replaceIn(dir, "config.toml", '"department"', '"open"');
    write(dir, "org.toml", "[agents");
    expect(ask(id).reason).toBe("org_unavailable");
  });
});

test("a resource type that Cedar cannot take is named", async () => {
  const { grant, ask } = openScene();
  expect(ask(await grant(), { resource: { type: "my-doc", id: "q3" } })).toMatchObject({
    reason: "invalid_request",
    text: { en: 'The request cannot be judged: the type "my-doc" may hold only letters, digits and _.' },
  });
});
