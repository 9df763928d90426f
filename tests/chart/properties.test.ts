import fc from "fast-check";
import { expect, test } from "vitest";
import { allOpen, openingFolds, revealing } from "@/components/chart/folds";
import { CARD, layOut } from "@/components/chart/layout";
import { decide } from "@/lib/policy/decide";
import { Forest, TOP } from "@/lib/policy/forest";
import { matrixOf } from "@/lib/policy/matrix";
import { Numbering, Reach } from "@/lib/policy/reach";
import { anyWorld } from "../support/arbitraries";
import { generateOrg, SHAPES } from "../support/org";

const RUNS = { seed: 20270102, numRuns: 300 };
const forestOf = ({ ids, org }) =>
  new Forest(ids.map((id) => ({ id, reports_to: org.managerOf(id), registered: org.rows.has(id) })));

test("each cell of the matrix counts what decide allows, whoever is inactive", () => {
  const anyDepartments = fc.shuffledSubarray(["", "sales", "Sales", "ops", "法務", "unused"]);
  const anyPaused = fc.subarray(["a0", "a1", "a2", "a5"]);
  fc.assert(
    fc.property(anyWorld, anyDepartments, anyPaused, (whole, departments, paused) => {
      const ids = whole.ids.filter((id) => !paused.includes(id));
      const world = { ...whole, ids, standingOf: (id) => (paused.includes(id) ? "inactive" : whole.standingOf(id)) };
      const members = (department) => ids.filter((id) => world.org.departmentOf(id) === department);
      const cellOf = (from, to) => {
        const decisions = members(from).flatMap((sender) =>
          members(to).flatMap((target) => (sender === target ? [] : decide(world, sender, target))),
        );
        return { allowed: decisions.filter(({ allowed }) => allowed).length, possible: decisions.length };
      };
      expect(matrixOf(new Reach(world, new Numbering(world)), departments)).toEqual(
        departments.map((from) => departments.map((to) => cellOf(from, to))),
      );
    }),
    RUNS,
  );
});

test("a forest holds everyone once, and flags each one that is not under its manager", () => {
  fc.assert(
    fc.property(anyWorld, (world) => {
      const forest = forestOf(world);
      expect(forest.below(TOP).toSorted()).toEqual(world.ids.toSorted());
      expect(forest.sizeOf(TOP)).toBe(world.ids.length);
      const displaced = world.ids.filter((id) => forest.parentOf(id) !== world.org.managerOf(id));
      expect(displaced.filter((id) => !["loop", "orphan"].includes(forest.flags.get(id)))).toEqual([]);
      expect(forest.childrenOf(TOP).filter((id) => !forest.flags.has(id)).length).toBeLessThanOrEqual(1);
    }),
    RUNS,
  );
});

test("no two cards overlap", () => {
  fc.assert(
    fc.property(anyWorld, (world) => {
      const forest = forestOf(world);
      const spots = [...layOut(forest, forest.childrenOf(TOP), allOpen(forest)).spots.values()];
      const overlaps = (a, b) => a !== b && Math.abs(a.x - b.x) < CARD.width && Math.abs(a.y - b.y) < CARD.height;
      expect(spots.filter((a) => spots.some((b) => overlaps(a, b)))).toEqual([]);
    }),
    RUNS,
  );
});

test.each(Object.keys(SHAPES))("a %s org of 10,000 opens small, and anyone in it can be revealed", (shape) => {
  const { agents } = generateOrg(10_000, shape);
  const forest = new Forest(agents.map(({ id, reports_to = "" }) => ({ id, reports_to, registered: true })));
  const roots = forest.childrenOf(TOP);
  const folds = openingFolds(forest, roots);
  const { spots, bounds } = layOut(forest, roots, folds);
  expect(spots.size).toBeGreaterThan(10);
  expect(bounds.bottom - bounds.top).toBeLessThan(850);
  fc.assert(
    fc.property(fc.nat(9999), (index) =>
      layOut(forest, roots, revealing(folds, forest, `agent-${index}`)).spots.has(`agent-${index}`),
    ),
    { ...RUNS, numRuns: 50 },
  );
});
