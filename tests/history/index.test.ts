import fc from "fast-check";
import { expect, test } from "vitest";
import { catchUp } from "@/lib/changes/catch-up";
import { findEntries, pairsAddedSince, SUBJECTS } from "@/lib/changes/history-index";
import { listHistory } from "@/lib/operations/history";
import { agentsTouchedBy } from "@/lib/policy/touched-agents";
import { editsVisibleTo } from "@/lib/visibility/edits";
import { AUDITOR, managerOf } from "../support/context";
import { openHome } from "../support/open-home";

const id = fc.constantFrom("ceo", "sales-lead", "ann", "bob", "cho", "intern", "gone");
const edit = fc.oneof(
  fc.tuple(id, id, id).map(([id, before, after]) => ({ type: "field", id, field: "reports_to", before, after })),
  fc
    .tuple(id, id)
    .map(([id, reports_to]) => ({ type: "row", id, before: null, after: { reports_to, department: "" } })),
  id.map((id) => ({ type: "folder", id, before: { display_name: id }, after: null })),
  id.map((id) => ({ type: "status", id, before: "active", after: "paused" })),
  id.map((id) => ({ type: "tools", id, field: "denied_tools", before: [], after: ["Bash"] })),
  fc.tuple(id, id).map((entry) => ({ type: "pair", list: "allow", entry, before: false, after: true })),
  fc.constant({ type: "policies", before: "", after: "// a" }),
);

/** As an older release left them: with no index. */
async function addEntries({ db }, entries, at = "2026-01-01T00:00:00.000Z") {
  const common = { at, actor: "a", role: "admin", via: "api", action: "bulk_update", conflicts: "[]" };
  for (const edits of entries) {
    const row = { ...common, uid: crypto.randomUUID(), edit_count: edits.length, edits: JSON.stringify(edits) };
    await db.insertInto("changes").values(row).execute();
  }
}

test("paging through the index finds what reading every entry finds, for every asker and agent", async () => {
  const { instance, run } = openHome();
  const entries = fc.sample(fc.array(edit, { minLength: 1, maxLength: 3 }), { numRuns: 60, seed: 7 });
  entries.splice(30, 0, fc.sample(edit, { numRuns: 6000, seed: 8 }));
  await addEntries(instance, entries);
  for (const actor of [AUDITOR, ...["ceo", "ann", "cho"].map(managerOf)])
    for (const agent of [undefined, "ceo", "ann", "cho", "gone"]) {
      const { show } = editsVisibleTo(actor, instance.home.snapshot());
      const matches = (edits) => (agent ? agentsTouchedBy(edits).includes(agent) : edits.length > 0);
      const expected = entries.flatMap((edits, index) => (matches(show(edits)) ? [index + 1] : [])).reverse();
      const found = [];
      for (let before; before !== null;) {
        const page = await run(listHistory, { agent, before, limit: 9 }, actor);
        found.push(...page.items.map(({ id }) => id));
        before = page.next;
      }
      expect(found, `${actor.agent} asks about ${agent}`).toEqual(expected);
    }
});

test("policies and lately added pairs are found, a pair in either order", async () => {
  const { instance } = openHome();
  const pair = (entry, after) => [{ type: "pair", list: "allow", entry, before: !after, after }];
  await addEntries(instance, [pair(["a", "b"], true), [{ type: "policies", before: "", after: "// a" }]]);
  await catchUp(instance);
  await addEntries(instance, [pair(["d", "c"], true), pair(["a", "b"], false)], "2026-06-01T00:00:00.000Z");
  const pairs = [
    ["a", "b"],
    ["c", "d"],
  ];
  expect(await pairsAddedSince(instance.db, pairs, "2026-05-01")).toEqual([pairs[1]]);
  expect(await findEntries(instance.db, { subjects: [SUBJECTS.policies], limit: 5 })).toEqual([2]);
});
