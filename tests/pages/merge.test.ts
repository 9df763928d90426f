import fc from "fast-check";
import { expect, test } from "vitest";
import { mergeTools } from "@/components/connect/merge-tools";
import { hasConflictMarkers, mergePolicies } from "@/components/policies/merge-policies";
import { parsePolicies } from "@/lib/cedar/parse-policies";

const merge = (base, mine, theirs) => mergePolicies(base, { mine, theirs }, { mine: "mine", theirs: "theirs" });
const policy = (id, action = "read;") =>
  `forbid (\n  principal == Agent::"${id}", // who; and why\n  action == Action::"${action}",\n  resource\n);\n`;
const file = (ids) => ids.map((id) => policy(id)).join("\n");

test("a merge holds what either added and nothing that either deleted, or does not parse", () => {
  const ids = fc.shuffledSubarray([..."abcdef"]);
  let merges = 0;
  fc.assert(
    fc.property(ids, ids, ids, (base, mine, theirs) => {
      const merged = merge(file(base), file(mine), file(theirs));
      const conflicted = hasConflictMarkers(merged);
      expect(parsePolicies(merged).problems.length > 0).toBe(conflicted);
      if (conflicted) expect(base.some((id) => !mine.includes(id) && !theirs.includes(id))).toBe(true);
      else merges++;
      for (const id of "abcdef") {
        const sides = [mine, theirs].filter((side) => side.includes(id)).length;
        const stays = sides > (base.includes(id) ? 1 : 0);
        if (stays || !conflicted) expect(merged.includes(policy(id))).toBe(stays);
      }
    }),
    { seed: 1, numRuns: 500 },
  );
  expect(merges).toBeGreaterThan(250);
});

test("edits of neighbouring policies merge, whatever the line ends", () => {
  const base = file(["a", "b"]).replaceAll("\n", "\r\n").trimEnd();
  expect(
    merge(base, file(["x", "b"]), file(["a", "y"]))
      .match(/Agent::"\w"/g)
      .sort(),
  ).toEqual(['Agent::"x"', 'Agent::"y"']);
});

test("edits of different lines of one policy are a conflict", () => {
  const [mine, theirs] = [policy("b"), policy("a", "write")];
  expect(merge(policy("a"), mine, theirs)).toBe(`<<<<<<< mine\n${mine}=======\n${theirs}>>>>>>> theirs\n`);
});

test("10,000 policies merge", () => {
  const ids = Array.from({ length: 10_000 }, (_, index) => index);
  expect(merge(file(ids), file(["first", ...ids]), file([...ids, "last"]))).toBe(file(["first", ...ids, "last"]));
});

test.each([
  ["denied_tools", "ab", "bc", "abd", "bdc"],
  ["denied_tools", "ab", "a", "b", ""],
  ["allowed_tools", "ab", "abc", "a", "ac"],
  ["allowed_tools", "ab", "", "ab", ""],
  ["allowed_tools", "ab", "", "", ""],
  ["allowed_tools", "ab", "a", "b", null],
  ["allowed_tools", "ab", "", "abc", null],
  ["allowed_tools", "ab", "abc", "", null],
])("%s that were %j, are drafted as %j and saved as %j, merge to %j", (field, before, mine, theirs, merged) => {
  expect(mergeTools({ field, before: [...before], after: [...mine] }, [...theirs])?.join("") ?? null).toBe(merged);
});
