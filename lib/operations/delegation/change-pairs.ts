import * as z from "zod";
import { changeOperation } from "@/lib/changes/change-operation";
import type { Notice } from "@/lib/changes/proposal";
import { quote } from "@/lib/common/text";
import { ADMINS } from "@/lib/core/operation";
import { diffEntries } from "@/lib/policy/edits";
import { entryKey, type Pair } from "@/lib/policy/rules";
import { describeDelegation } from "./get-delegation";
import { resolvePairs } from "./resolve-pairs";

const entries = z.array(z.unknown()).max(1000).default([]);
const keyOf = (entry: unknown): string => entryKey("allow", entry);

export const changePairs = changeOperation({
  route: "PATCH /api/delegation/pairs",
  summary: "Add or remove some pairs, leaving the others as they are",
  roles: ADMINS,
  input: { add: entries, remove: entries },
  plan(_, snapshot, { add, remove }) {
    const { allow } = snapshot.requireConfig();
    const listed = new Set(allow.map(keyOf));
    // An entry given as the file has it is not looked up, so that one with an unknown id can be removed.
    const named = resolvePairs(snapshot, remove, (entry) => listed.has(keyOf(entry))).pairs;
    const unwanted = new Set([...remove, ...named].map(keyOf));
    const remaining = allow.filter((entry) => !unwanted.has(keyOf(entry)));
    const { pairs, notices } = resolvePairs(snapshot, add);
    const edits = diffEntries("allow", allow, [...remaining, ...pairs]);
    notices.push(...named.filter((pair) => !listed.has(keyOf(pair))).map(notListed));
    return { action: add.length > 0 ? "save_delegation" : "remove_pairs", edits, notices };
  },
  reply: (context) => describeDelegation(context),
});

function notListed([first, second]: Pair): Notice {
  return {
    code: "pair_not_listed",
    text: {
      en: `${quote(first)} and ${quote(second)} are not a pair in allow, so there is nothing to remove.`,
      zh: `${quote(first)} 與 ${quote(second)} 不在 allow 的配對清單中，不需要移除。`,
    },
  };
}
