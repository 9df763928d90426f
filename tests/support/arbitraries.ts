import fc from "fast-check";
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
