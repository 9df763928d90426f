import { isDeepStrictEqual } from "node:util";
import * as z from "zod";
import { changeOperation, ignored } from "@/lib/changes/change-operation";
import type { Notice } from "@/lib/changes/proposal";
import { Refusal } from "@/lib/common/refusal";
import { ADMINS } from "@/lib/core/operation";
import { diffEntries, type Edit } from "@/lib/policy/edits";
import { OFFERED_POLICIES, POLICIES, readPair } from "@/lib/policy/rules";
import { describeDelegation, requireSeen } from "./get-delegation";
import { resolvePairs } from "./resolve-pairs";

/** Far above the limit on pairs, so that repeats can still be dropped, and low enough to refuse a flood at once. */
const MOST_ENTRIES = 5000;

export const saveDelegation = changeOperation({
  route: "PUT /api/delegation",
  summary: "Set the policy, the pairs, or both",
  roles: ADMINS,
  input: {
    policy: z.string().trim().toLowerCase().pipe(z.enum(POLICIES)).optional(),
    allow: z.array(z.unknown()).max(MOST_ENTRIES).optional(),
    revision: z.string(),
    ...ignored("allow_one_way", "warnings", "status", "change_id", "impact", "notices"),
  },
  plan(context, snapshot, { policy, allow, allow_one_way, revision }) {
    requireSeen(context, snapshot, (current) => current.revision === revision);
    const config = snapshot.requireConfig();
    const edits: Edit[] = [];
    const notices: Notice[] = [];
    if (allow_one_way !== undefined && !isDeepStrictEqual(allow_one_way, snapshot.rules.allow_one_way))
      throw notOffered("allow_one_way");
    if (policy !== undefined && policy !== snapshot.rules.policy) {
      if (!OFFERED_POLICIES.some((offered) => offered === policy)) throw notOffered("policy", `policy = "${policy}"`);
      edits.push({ type: "setting", key: "policy", before: config.policy, after: policy });
    }
    // A policy change is not held up by a bad pair that the file already had and that comes back untouched.
    const onlyPolicy = edits.length > 0 && isDeepStrictEqual(allow, snapshot.rules.allow);
    if (allow !== undefined && !onlyPolicy) {
      const resolved = resolvePairs(snapshot, allow);
      edits.push(...diffEntries("allow", config.allow, resolved.pairs));
      notices.push(...resolved.notices, ...(config.allow.every(readPair) ? [] : [MALFORMED_DROPPED]));
    }
    return { action: "save_delegation", edits, notices };
  },
  reply: (context) => describeDelegation(context),
});

function notOffered(path: string, setting = path): Refusal {
  const text = {
    en: `Orgate does not write ${setting}, because DuDuClaw before 1.82 would not obey it. Set it in config.toml by hand.`,
    zh: `Orgate 不會寫入 ${setting}，因為 1.82 之前的 DuDuClaw 不會遵守。請手動編輯 config.toml。`,
  };
  return new Refusal("invalid_input", 422, text, { issues: [{ path, code: "custom", message: text.en }] });
}

const MALFORMED_DROPPED: Notice = {
  code: "malformed_dropped",
  text: {
    en: "Entries of the file that were not pairs are removed; the history keeps them.",
    zh: "檔案中格式不正確的項目會被移除，變更歷史中仍會保留。",
  },
};
