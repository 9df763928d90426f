import fc from "fast-check";
import { expect, test } from "vitest";
import {
  bodyOf,
  type Draft,
  editsBetween,
  emptyDraft,
  follow,
  pairKey,
  rebase,
  resultOf,
} from "@/components/delegation/draft";
import type { Pair } from "@/lib/policy/rules";

const ALL: Pair[] = [
  ["a", "b"],
  ["a", "c"],
  ["a", "d"],
  ["b", "c"],
  ["b", "d"],
  ["c", "d"],
];
const pairs = fc.subarray(ALL);
const rules = (allow: Pair[], revision: string) => ({ policy: "department", allow, revision });

test("a draft never writes a pair that is neither saved now nor added by its author", () => {
  fc.assert(
    fc.property(pairs, pairs, pairs, pairs, (seen, now, added, removed) => {
      const saved = rules(now, "now");
      const draft: Draft = {
        base: rules(seen, "seen"),
        added: added.map((members, key) => ({ key, members })),
        removed: new Set(removed.map(pairKey)),
      };
      for (const moved of [follow(draft, saved), rebase(draft, saved)]) {
        // With the old revision the server refuses the save.
        if (bodyOf(moved).revision === "now")
          expect([...now, ...added]).toEqual(expect.arrayContaining(resultOf(moved).allow));
      }
    }),
    { seed: 1 },
  );
});

test("a draft that was moved on top holds no edit beyond those that it shows", () => {
  fc.assert(
    fc.property(pairs, pairs, pairs, pairs, pairs, (seen, now, later, added, removed) => {
      const draft: Draft = {
        base: rules(seen, "seen"),
        added: added.map((members, key) => ({ key, members })),
        removed: new Set(removed.map(pairKey)),
      };
      const moved = rebase(draft, rules(now, "now"));
      const movedAgain = rebase(follow(moved, rules(later, "later")), rules(later, "later"));
      const editsOf = (each) => editsBetween(each.base, resultOf(each));
      expect(editsOf(moved)).toEqual(expect.arrayContaining(editsOf(movedAgain)));
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("a change of policy alone sends no pairs", () => {
  expect(bodyOf({ ...emptyDraft(rules(ALL, "seen")), policy: "hierarchy" })).toEqual({
    policy: "hierarchy",
    revision: "seen",
  });
});

test("keeping a draft after a conflict does not bring back what its author changed and changed back", () => {
  const [revoked, added] = ALL;
  const draft: Draft = {
    base: { ...rules([revoked], "seen"), policy: "open" },
    policy: "open",
    added: [revoked, added].map((members, key) => ({ key, members })),
    removed: new Set([pairKey(revoked)]),
  };
  expect(bodyOf(rebase(draft, rules([], "now")))).toEqual({ allow: [added], revision: "now" });
});
