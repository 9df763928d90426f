import fc from "fast-check";
import { forbidsOf } from "@/lib/cedar/hand-over-forbids";
import { readPolicies } from "@/lib/cedar/read-policies";
import { NO_FORBIDS } from "@/lib/policy/forbids";
import { Org } from "@/lib/policy/org";
import { Rules } from "@/lib/policy/rules";

const IDS = Array.from({ length: 26 }, (_, index) => `a${index}`);
const anyId = fc.constantFrom(...IDS, "gone");
const pairs = fc.array(fc.tuple(anyId, anyId), { maxLength: 5 });

/** A world with every agent active. */
export function worldOf(rows, config = {}, ids = [...rows.keys()]) {
  const absent = { policy: null, allow: [], allow_one_way: [], a2a_trusted: null, require_identity_token: null };
  const standingOf = (id) => (ids.includes(id) ? "active" : "missing");
  return {
    rules: new Rules({ ...absent, ...config }),
    org: new Org(rows),
    ids,
    standingOf,
    permissionsOf: () => ({}),
    forbids: () => NO_FORBIDS,
    mainAgent: () => undefined,
  };
}

/** Orgs with loops, missing managers, agents without a row and, now and then, chains past the limit. */
export const anyWorld = fc
  .record({
    agents: fc.array(
      fc.record({
        kind: fc.oneof({ weight: 30, arbitrary: fc.constant("placed") }, fc.constantFrom("absent", "unregistered")),
        manager: fc.oneof(anyId, fc.constantFrom("", "none")),
        department: fc.constantFrom("", "sales", "Sales", "ops", "法務"),
      }),
      { minLength: 2, maxLength: IDS.length, size: "max" },
    ),
    chained: fc.boolean(),
    policy: fc.constantFrom("department", "department", "hierarchy", "open", "none", "typo"),
    allow: pairs,
    allow_one_way: pairs,
  })
  .map(({ agents, chained, ...config }) => {
    const rows = new Map();
    agents.forEach(({ kind, manager, department }, index) => {
      if (kind === "placed")
        rows.set(IDS[index], { reports_to: chained && index > 0 ? IDS[index - 1] : manager, department });
    });
    return worldOf(
      rows,
      config,
      IDS.filter((_, index) => agents[index] && agents[index].kind !== "absent"),
    );
  });

/** Forbids on hand-overs among some agents and departments. With `passing`, some depend on the time or the request. */
export function anyForbids(ids, departments, { passing = true } = {}) {
  const agent = fc.constantFrom(...ids).map((id) => `Agent::"${id}"`);
  const department = fc.constantFrom(...departments).map((name) => `Department::"${name}"`);
  const head = (side) =>
    fc.oneof(
      fc.constantFrom(side, `${side} is Agent`),
      agent.map((one) => `${side} == ${one}`),
      department.map((one) => `${side} in ${one}`),
      department.map((one) => `${side} is Agent in ${one}`),
    );
  const condition = fc.oneof(
    { weight: 3, arbitrary: fc.constant("") },
    fc.tuple(agent, department).map(([one, other]) => `unless { principal == ${one} || resource in ${other} }`),
    fc.tuple(agent, agent).map((two) => `when { resource in [${two}] }`),
    fc.tuple(agent, department).map(([one, other]) => `when { ${one} in ${other} }`),
    ...(passing
      ? [
          fc.constantFrom(
            'when { context.now > datetime("2020-01-01") }',
            'when { principal has trust && principal.trust == "low" }',
            "when { context.amount > 5 }",
          ),
        ]
      : []),
  );
  const action = fc.constantFrom(
    "action",
    'action == Action::"delegate"',
    'action in [Action::"delegate", Action::"x"]',
    'action == Action::"x"',
  );
  const forbid = fc
    .tuple(head("principal"), action, head("resource"), condition)
    .map(([principal, action, resource, condition]) => `forbid (${principal}, ${action}, ${resource}) ${condition};`);
  return fc.array(forbid, { maxLength: 3 }).map((forbids) => ["// Forbids", ...forbids].join("\n"));
}

/** The same orgs, in which some are paused, some may not send, and forbids apply. */
export const anyRestrictedWorld = fc
  .record({
    world: anyWorld,
    paused: fc.subarray(IDS.slice(0, 6), { maxLength: 2 }),
    silenced: fc.subarray(IDS.slice(0, 6), { maxLength: 2 }),
    text: anyForbids(IDS.slice(0, 6), ["sales", "ops", "法務"]),
  })
  .map(({ world, paused, silenced, text }) => {
    const forbids = forbidsOf(readPolicies(text));
    return {
      ...world,
      text,
      standingOf: (id) => (paused.includes(id) && world.ids.includes(id) ? "inactive" : world.standingOf(id)),
      permissionsOf: (id) => ({ can_send_cross_agent: !silenced.includes(id) }),
      forbids: () => forbids,
    };
  });
