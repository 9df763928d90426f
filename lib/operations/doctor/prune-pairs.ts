import * as z from "zod";
import { changeOperation } from "@/lib/changes/change-operation";
import { ADMINS } from "@/lib/core/operation";
import { diffEntries } from "@/lib/policy/edits";
import { PAIR_LISTS, readPair, type Json } from "@/lib/policy/rules";

export const prunePairs = changeOperation({
  route: "POST /api/delegation/prune",
  summary: "Remove the malformed entries from both pair lists or, with `member`, the pairs that name that unknown id",
  roles: ADMINS,
  input: { member: z.string().optional() },
  plan(_, snapshot, { member }) {
    const config = snapshot.requireConfig();
    // Without org.toml, an agent that has only a row would pass for unknown.
    if (member !== undefined) snapshot.requireOrg();
    const isDead = (entry: Json): boolean =>
      member === undefined
        ? readPair(entry) === null
        : readPair(entry)?.includes(member) === true && snapshot.standingOf(member) === "missing";
    const edits = PAIR_LISTS.flatMap((list) => diffEntries(list, config[list].filter(isDead), []));
    return { action: "apply_fix", edits };
  },
});
