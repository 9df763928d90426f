import * as z from "zod";
import { diffEntries } from "@/lib/policy/edits";
import { entryKey } from "@/lib/policy/rules";
import { changeOperation } from "../changes/change-operation";
import { ADMINS } from "../operation";
import { describeDelegation } from "./get-delegation";
import { resolvePairs } from "./resolve-pairs";

const entries = z.array(z.unknown()).max(1000).default([]);

export const changePairs = changeOperation({
  summary: "Add or remove some pairs, leaving the others as they are",
  roles: ADMINS,
  input: { add: entries, remove: entries },
  plan(_, snapshot, { add, remove }) {
    const { allow } = snapshot.requireConfig();
    const unwanted = new Set(remove.map((entry) => entryKey("allow", entry)));
    const kept = allow.filter((entry) => !unwanted.has(entryKey("allow", entry)));
    const { pairs, notices } = resolvePairs(snapshot, add);
    const edits = diffEntries("allow", allow, [...kept, ...pairs]);
    return { action: add.length > 0 ? "save_delegation" : "remove_pairs", edits, notices };
  },
  reply: (context) => describeDelegation(context),
});
