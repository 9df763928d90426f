import { isAuthorized } from "@cedar-policy/cedar-wasm/nodejs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { authorizeRequest } from "@/lib/gate/authorize-request";
import { createGrant, revokeGrant } from "@/lib/operations/grants";
import { read, write } from "@/tests/support/home";
import { openHome } from "@/tests/support/open-home";
import { inHours, POLICIES } from "./scene";

// A reporting line, a0 at the top, with each agent in a department of its own.
const IDS = ["a0", "a1", "a2", "a3", "a4"];
const LINE = { agents: IDS.map((id, index) => ({ id, reports_to: IDS[index - 1], department: `d${index}` })) };
const ACTIONS = ["read", "write", "send"];
const BOXES = ["x", "y"];
const expires = inHours(48);

const anyOr = (word, ...narrower) => fc.oneof({ weight: 2, arbitrary: fc.constant(word) }, ...narrower);
const policy = fc
  .tuple(
    fc.constantFrom("permit", "permit", "permit", "forbid"),
    anyOr(
      "principal",
      fc.constantFrom(...IDS).map((id) => `principal == Agent::"${id}"`),
      fc.nat(4).map((index) => `principal in Department::"d${index}"`),
      fc.nat(4).map((index) => `principal is Agent in Department::"d${index}"`),
    ),
    anyOr(
      "action",
      fc.constantFrom(...ACTIONS).map((action) => `action == Action::"${action}"`),
      fc.subarray(ACTIONS).map((actions) => `action in [${actions.map((action) => `Action::"${action}"`)}]`),
    ),
    fc.constantFrom("resource", "resource", 'resource in Box::"x"', 'resource == Doc::"in-y"'),
    fc.constantFrom(
      "",
      "",
      "",
      "",
      "when { context.level > 1 }",
      'unless { principal in Department::"d1" }',
      "when { resource.absent }",
      'when { resource in Box::"y" }',
      'when { resource == Doc::"in-x" }',
      'when { principal == Agent::"a2" }',
      'when { principal is Agent in Department::"d2" }',
      'when { principal in [Department::"d0", Department::"d4"] }',
      'when { resource is Doc in Box::"x" }',
      'when { Doc::"in-y" in Box::"y" && resource == Doc::"in-y" }',
      'when { [principal].contains(Agent::"a3") || resource has absent }',
      'when { (if context.level > 1 then principal else resource) in [Department::"d3", Box::"x"] }',
    ),
  )
  .map(
    ([effect, principal, action, resource, condition]) =>
      `${effect} (${principal}, ${action}, ${resource}) ${condition};`,
  );

const chainShape = fc.record({
  agents: fc.shuffledSubarray(IDS, { minLength: 2 }),
  box: fc.constantFrom(...BOXES),
  /** How many actions each link drops. */
  drops: fc.array(fc.constantFrom(0, 0, 1), { minLength: 4, maxLength: 4 }),
});

async function createChain(run, { agents, box, drops }) {
  const chain = [];
  let actions = ACTIONS;
  for (const [index, delegate] of agents.slice(1).entries()) {
    if (actions.length > 1) actions = actions.slice(drops[index]);
    const terms = { actions, resource_scope: { type: "Box", id: box }, expires, parent: chain.at(-1)?.delegation_id };
    chain.push(await run(createGrant, { delegator: agents[index], delegate, ...terms }));
  }
  return chain;
}

const requestOf = (agent, action, box, level) => ({
  principal: { type: "Agent", id: agent },
  action,
  resource: { type: "Doc", id: `in-${box}` },
  parents: [{ type: "Box", id: box }],
  context: { level },
});

/** Cedar alone, given the whole text and the whole org. */
function askCedar(text, { principal, action, resource, parents, context }) {
  const agents = LINE.agents.map(({ id, department }) => ({
    uid: { type: "Agent", id },
    attrs: {},
    parents: [{ type: "Department", id: department }],
  }));
  const { decision, diagnostics } = isAuthorized({
    principal,
    action: { type: "Action", id: action },
    resource,
    context,
    policies: { staticPolicies: text },
    entities: parents ? [...agents, { uid: resource, attrs: {}, parents }] : agents,
  }).response;
  const objects = diagnostics.errors.length > 0 || (decision === "deny" && diagnostics.reason.length > 0);
  return { objects, allows: decision === "allow" && !objects };
}

function mayHandOver(policies, from, to) {
  const [principal, resource] = [from, to].map((id) => ({ type: "Agent", id }));
  const forbids = policies.filter((text) => text.startsWith("forbid")).join("\n");
  return !askCedar(forbids, { principal, action: "delegate", resource, context: {} }).objects;
}

test("a grant allows exactly what it lists, its delegator may do and nothing forbids its delegate", async () => {
  const { run, instance, dir } = openHome(LINE);
  const reasons = new Set();
  const property = fc.asyncProperty(
    fc.array(policy, { minLength: 1, maxLength: 5 }),
    chainShape,
    fc.nat(3),
    async (policies, shape, level) => {
      const text = policies.join("\n");
      write(dir, POLICIES, "// None yet.\n");
      const chain = await createChain(run, shape);
      write(dir, POLICIES, text);
      // The links are hand-overs, which a forbid on every action binds too.
      const linksHold = (length) =>
        chain.slice(0, length).every(({ delegator, delegate }) => mayHandOver(policies, delegator, delegate));
      for (const [action, box] of ACTIONS.flatMap((action) => BOXES.map((box) => [action, box]))) {
        const own = requestOf(shape.agents[0], action, box, level);
        let delegatorMay = askCedar(text, own).allows;
        expect(authorizeRequest(instance, own).allowed).toBe(delegatorMay);
        for (const [index, { delegate, actions, delegation_id: delegationId }] of chain.entries()) {
          const request = requestOf(delegate, action, box, level);
          const { allowed, reason } = authorizeRequest(instance, { ...request, delegationId });
          const listed = actions.includes(action) && box === shape.box && linksHold(index + 1);
          expect(allowed).toBe(delegatorMay && listed && !askCedar(text, request).objects);
          reasons.add(reason);
          delegatorMay = allowed;
        }
      }
    },
  );
  await fc.assert(property, { numRuns: 200 });
  const everyKind = [
    "granted",
    "action_not_granted",
    "out_of_scope",
    "no_permit",
    "forbidden_by_policy",
    "policy_error",
  ];
  expect(reasons).toEqual(new Set(everyKind));
});

test("revoking a link, or moving its delegate out of reach, ends it and all below it, and nothing above", async () => {
  const { run, instance, dir } = openHome(LINE);
  write(dir, POLICIES, "permit (principal, action, resource);");
  const line = read(dir, "org.toml");
  const property = fc.asyncProperty(chainShape, fc.nat(), fc.boolean(), async (shape, pick, revoking) => {
    write(dir, "org.toml", line);
    const chain = await createChain(run, shape);
    const allowed = () =>
      chain.map(
        ({ delegate, delegation_id: delegationId }) =>
          authorizeRequest(instance, { ...requestOf(delegate, "send", shape.box, 0), delegationId }).allowed,
      );
    expect(allowed()).not.toContain(false);

    const cut = pick % chain.length;
    if (revoking) {
      await run(revokeGrant, { id: chain[cut].delegation_id });
    } else {
      const rest = IDS.filter((id) => id !== chain[cut].delegate);
      const rows = IDS.map(
        (id) => `[agents.${id}]\nreports_to = "${rest[rest.indexOf(id) - 1] ?? ""}"\ndepartment = ""\n`,
      );
      write(dir, "org.toml", `schema = 1\n${rows.join("")}`);
    }
    expect(allowed()).toEqual(chain.map((_, index) => index < cut));
  });
  await fc.assert(property, { numRuns: 100 });
});
