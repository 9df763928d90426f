import fc from "fast-check";
import { expect, test } from "vitest";
import { decide } from "@/lib/policy/decide";
import { NO_FORBIDS } from "@/lib/policy/forbids";
import { violationIn, Survey } from "@/lib/policy/guardrails";
import { Org } from "@/lib/policy/org";
import { compareReach } from "@/lib/policy/reach";
import { POLICIES, Rules } from "@/lib/policy/rules";
import { anyRestrictedWorld } from "../support/arbitraries";

const IDS = ["a", "b", "c", "d", "e", "f", "g"];
const id = fc.constantFrom(...IDS);
const department = fc.constantFrom("x", "y", "__proto__");
const row = fc.record({
  reports_to: fc.oneof(id, fc.constant("")),
  department: fc.oneof(department, department, fc.constant("")),
});
const pairs = fc.array(fc.tuple(id, id), { maxLength: 3 });
const config = fc.record({
  policy: fc.constantFrom("department", "hierarchy", ...POLICIES),
  allow: pairs,
  allow_one_way: pairs,
});
const rows = (count) => fc.array(fc.option(row, { freq: 12 }), { minLength: count, maxLength: count });
const party = fc.oneof(
  fc.record({ type: fc.constant("agent"), name: id }),
  fc.record({ type: fc.constant("department"), name: department }),
);
const rule = fc.record({ kind: fc.constantFrom("never", "always"), from: party, to: party });

/** Loops, missing managers and missing pair members included. */
function world(settings, placements) {
  const org = new Org(new Map(placements.flatMap((placed, index) => (placed ? [[IDS[index], placed]] : []))));
  const rules = new Rules({ ...settings, a2a_trusted: null, require_identity_token: null });
  const standingOf = (agent) => (org.rows.has(agent) ? "active" : "missing");
  return {
    org,
    rules,
    ids: [...org.rows.keys()],
    standingOf,
    permissionsOf: () => ({}),
    forbids: () => NO_FORBIDS,
    mainAgent: () => undefined,
  };
}

const members = (state, { type, name }) =>
  state.ids.filter((agent) => (type === "agent" ? agent : state.org.departmentOf(agent)) === name);
const isVacant = (state, { from, to }) => members(state, from).length === 0 || members(state, to).length === 0;

function breakingDecisions(state, { kind, from, to }) {
  return members(state, from)
    .flatMap((sender) => members(state, to).map((target) => [sender, target]))
    .filter(([sender, target]) => sender !== target && decide(state, sender, target).allowed === (kind === "never"))
    .map(String)
    .sort();
}

test("a guardrail is reported broken exactly when some decision breaks it", () => {
  const property = fc.property(
    config,
    rows(IDS.length),
    fc.array(rule, { minLength: 4 }),
    (settings, placements, rules) => {
      const state = world(settings, placements);
      const survey = new Survey(compareReach(state, state).after, rules);
      for (const one of rules) {
        const expected = breakingDecisions(state, one);
        expect(survey.tally(one).breaking).toBe(expected.length);
        expect(survey.breaches(one, Infinity).map(String).sort()).toEqual(expected);
        expect(survey.vacancy(one) !== undefined).toBe(isVacant(state, one));
      }
    },
  );
  fc.assert(property, { numRuns: 500 });
});

test("a change is objected to exactly when it adds a breaking decision or empties a side", () => {
  const change = fc.record({ settings: fc.option(config, { freq: 2 }), moved: rows(2), keep: fc.nat(2) });
  const property = fc.property(
    config,
    rows(IDS.length),
    change,
    fc.array(rule, { minLength: 4 }),
    (settings, placements, edit, rules) => {
      const before = world(settings, placements);
      const after = world(
        edit.settings ?? settings,
        placements.map((placed, index) => (index >= edit.keep && index < 2 ? edit.moved[index] : placed)),
      );
      const reach = compareReach(before, after);
      for (const one of rules) {
        const old = breakingDecisions(before, one);
        const added = breakingDecisions(after, one).filter((pair) => !old.includes(pair));
        const found = new Survey(reach.after, rules).breaches(one, Infinity, new Survey(reach.before, rules));
        expect(found.map(String).sort()).toEqual(added);

        const violation = violationIn(reach, [one]);
        if (isVacant(after, one) && !isVacant(before, one)) expect(violation).toHaveProperty("vacated");
        else if (added.length === 0 || (one.kind === "always" && isVacant(before, one)))
          expect(violation).toBeUndefined();
        else expect(added).toContain(String(violation.pair));
      }
    },
  );
  fc.assert(property, { numRuns: 1000 });
});

test("both hold with pauses, permissions and forbids", () => {
  const side = fc.oneof(
    fc.record({ type: fc.constant("agent"), name: fc.constantFrom("a0", "a1", "a2") }),
    fc.record({ type: fc.constant("department"), name: fc.constantFrom("sales", "ops") }),
  );
  const rules = fc.array(fc.record({ kind: fc.constantFrom("never", "always"), from: side, to: side }), {
    minLength: 4,
  });
  const property = fc.property(anyRestrictedWorld, anyRestrictedWorld, rules, (before, after, some) => {
    const reach = compareReach(before, after);
    const [was, is] = [new Survey(reach.before, some), new Survey(reach.after, some)];
    for (const one of some) {
      const [old, now] = [breakingDecisions(before, one), breakingDecisions(after, one)];
      expect(is.tally(one).breaking).toBe(now.length);
      expect(is.breaches(one, Infinity, was).map(String).sort()).toEqual(now.filter((pair) => !old.includes(pair)));
    }
  });
  fc.assert(property, { numRuns: 200 });
});
