import { expect, test } from "vitest";
import { evaluateAccess, evaluateBatch } from "@/lib/operations/access/evaluate";
import { searchActions, searchResources, searchSubjects } from "@/lib/operations/access/search";
import { createGrant, revokeGrant } from "@/lib/operations/grants";
import { write } from "@/tests/support/home";
import { openHome } from "@/tests/support/open-home";
import { agent, delegation, denialsIn } from "./serve";

const ACME = { type: "Docs", id: "acme" };
const UNDER_GRANT = { delegation_id: "g1" };
const reading = (id, context?, parent = ACME) => ({
  subject: agent(id),
  action: { name: "read" },
  resource: { type: "Page", id: "terms", properties: { parents: [parent] } },
  context,
});

/** Sales may read and write Acme's and Globex's documents, and ann lends the intern the reading of Acme's. */
async function openGrantedHome() {
  const home = openHome();
  const actions = 'action in [Action::"read", Action::"write"]';
  const permit = (id) =>
    `@id("${id}") permit(principal in Department::"sales", ${actions}, resource in Docs::"${id}");`;
  write(home.dir, "orgate/policies.cedar", permit("acme") + permit("globex"));
  const terms = { actions: ["read"], resource_scope: ACME, expires: "2999-01-01T00:00Z" };
  await home.run(createGrant, { ...UNDER_GRANT, delegator: "ann", delegate: "intern", ...terms });
  return home;
}

test("other actions are judged by the policies, and the reply names the one that decided", async () => {
  const { dir, run } = await openGrantedHome();
  expect(await run(evaluateAccess, reading("ann"))).toMatchObject({ decision: true, context: { policies: ["acme"] } });
  expect(await run(evaluateAccess, reading("intern"))).toMatchObject({ context: { reason: "no_permit" } });
  expect(denialsIn(dir)).toMatchObject([{ event_type: "access_denied", agent_id: "intern" }]);
});

test("a grant allows only its scope, and only until it is revoked", async () => {
  const { dir, run } = await openGrantedHome();
  const reasonFor = async (asked) => (await run(evaluateAccess, asked)).context.reason;
  expect(await reasonFor(reading("intern", UNDER_GRANT))).toBe("granted");
  expect(await reasonFor(reading("intern", UNDER_GRANT, { type: "Docs", id: "globex" }))).toBe("out_of_scope");
  await run(revokeGrant, { id: "g1" });
  expect(await reasonFor(reading("intern", UNDER_GRANT))).toBe("grant_revoked");
  const row = { event_type: "grant_denied", details: UNDER_GRANT };
  expect(denialsIn(dir)).toMatchObject([row, row]);
});

test("a delegation under a grant is narrowed by it, also when the grant is a batch's default", async () => {
  const { run } = await openGrantedHome();
  const evaluations = [{}, { context: null }, { context: { delegation_id: "" } }];
  const reply = await run(evaluateBatch, { ...delegation("intern", "ann"), context: UNDER_GRANT, evaluations });
  const reasons = reply.evaluations.map(({ context }) => context.reason);
  expect(reasons).toEqual(["action_not_granted", "action_not_granted", "unknown_grant"]);
});

test("searches try what the policies and the grant name", async () => {
  const { run } = await openGrantedHome();
  const found = async (search, asked) => (await run(search, asked)).results.map(({ id, name }) => id ?? name);
  const [own, granted] = [reading("ann"), reading("intern", UNDER_GRANT)];
  expect(await found(searchSubjects, own)).toEqual(["ann", "bob", "sales-lead"]);
  expect(await found(searchActions, own)).toEqual(["read", "write"]);
  expect(await found(searchActions, granted)).toEqual(["read"]);
  expect(await found(searchResources, { ...own, resource: { type: "Docs" } })).toEqual(["acme", "globex"]);
  expect(await found(searchResources, { ...granted, resource: { type: "Docs" } })).toEqual(["acme"]);
});
