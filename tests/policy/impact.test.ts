import fc from "fast-check";
import { expect, test } from "vitest";
import { decide } from "@/lib/policy/decide";
import { impactOf, pairsOnlyIn } from "@/lib/policy/impact";
import { compareReach } from "@/lib/policy/reach";
import { anyRestrictedWorld, anyWorld, worldOf } from "../support/arbitraries";

function bruteForce(world, other) {
  const pairs = world.ids.flatMap((sender) => world.ids.map((target) => [sender, target]));
  return pairs.filter((pair) => decide(world, ...pair).allowed && !decide(other, ...pair).allowed);
}

function expectGroups(groups, world, pairs) {
  const counts = new Map();
  for (const key of pairs.map((pair) => pair.map((id) => world.org.departmentOf(id)).join("→")))
    counts.set(key, (counts.get(key) ?? 0) + 1);
  for (const { from, to, count } of groups) expect(count).toBe(counts.get(`${from}→${to}`));
  expect(groups.map(({ count }) => count)).toEqual([...counts.values()].sort((a, b) => b - a).slice(0, 8));
}

function expectExact(was, is) {
  const { before, after } = compareReach(was, is);
  const impact = impactOf(before, after);
  const [gained, lost] = [bruteForce(is, was), bruteForce(was, is)];
  expect([impact.gained, impact.lost]).toEqual([gained.length, lost.length]);
  expectGroups(impact.gained_groups, is, gained);
  expectGroups(impact.lost_groups, was, lost);
  const everyone = { sender: () => true, target: () => true };
  expect(pairsOnlyIn(after, before, everyone, Infinity).sort()).toEqual(gained.sort());
}

test("impact is the difference of all decisions between any two orgs", () => {
  fc.assert(fc.property(anyWorld, anyWorld, expectExact), { numRuns: 300 });
});

test("impact is the difference of all decisions when one agent moves", () => {
  fc.assert(
    fc.property(anyWorld, fc.nat(), fc.nat(), (world, mover, manager) => {
      const pick = (index) => world.ids[index % world.ids.length] ?? "";
      fc.pre(world.ids.length > 0);
      const rows = new Map(world.org.rows).set(pick(mover), { reports_to: pick(manager), department: "ops" });
      expectExact(world, { ...worldOf(rows, {}, world.ids), rules: world.rules });
    }),
    { numRuns: 200 },
  );
});

test("opening an org of many departments still names the largest groups", () => {
  const department = (index) => `d${index < 60 ? index : index % 7}`;
  const rows = new Map(
    Array.from({ length: 100 }, (_, index) => [
      `a${index}`,
      { reports_to: index ? `a${index >> 2}` : "", department: department(index) },
    ]),
  );
  expectExact(worldOf(rows), worldOf(rows, { policy: "open" }));
});

test("impact is exact with pauses, permissions and forbids, also when only those change", () => {
  fc.assert(fc.property(anyRestrictedWorld, anyRestrictedWorld, expectExact), { numRuns: 150 });
  fc.assert(
    fc.property(anyRestrictedWorld, anyRestrictedWorld, fc.boolean(), (world, other, sameForbids) =>
      expectExact(world, {
        ...world,
        permissionsOf: other.permissionsOf,
        forbids: (sameForbids ? world : other).forbids,
      }),
    ),
    { numRuns: 150 },
  );
});

test("the checksum follows the routes that change, and nothing else", () => {
  const seen = new Map();
  fc.assert(
    fc.property(anyRestrictedWorld, anyRestrictedWorld, (was, is) => {
      const { before, after } = compareReach(was, is);
      const { checksum } = impactOf(before, after);
      for (const [side, pairs] of [bruteForce(is, was), bruteForce(was, is)].entries()) {
        const routes = String(pairs.map(String).sort());
        expect(seen.get(routes) ?? checksum[side]).toBe(checksum[side]);
        seen.set(routes, checksum[side]);
      }
    }),
    { numRuns: 150 },
  );
  expect(new Set(seen.values()).size).toBe(seen.size);
});
