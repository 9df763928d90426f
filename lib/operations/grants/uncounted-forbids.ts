import { COUNTED_NAMES, handOverForbidsIn } from "@/lib/cedar/hand-over-forbids";
import type { PolicySet } from "@/lib/cedar/policy-set";
import type { Text } from "@/lib/common/text";
import { listPolicies } from "@/lib/policy/explain";
import type { PolicyName } from "@/lib/policy/forbids";

const MOST_NAMED = 10;

/** Names the forbids that a count of routes for a whole org cannot do justice to. */
export function uncountedForbids(...sets: (PolicySet | undefined)[]): Text[] {
  const all = sets.flatMap((set) => (set ? handOverForbidsIn(set) : []));
  const forbids = [...new Map(all.map((forbid) => [forbid.policy.id, forbid])).values()];
  const named = (chosen: { policy: PolicyName }[]): Text[] => {
    const { en, zh } = listPolicies(chosen.slice(0, MOST_NAMED).map(({ policy }) => policy));
    const more = chosen.length > MOST_NAMED ? ` (+${chosen.length - MOST_NAMED})` : "";
    return chosen.length > 0 ? [{ en: en + more, zh: zh + more }] : [];
  };
  const { inOne, inAll } = COUNTED_NAMES;
  return [
    ...named(forbids.filter(({ countable, policy }) => countable && policy.facts.length > 0)).map(({ en, zh }) => ({
      en: `The policy ${en} depends on the time or on the request, so it cannot be counted for the whole org. The figures are for an ordinary hand-over at this moment.`,
      zh: `權限政策 ${zh}取決於時間或請求內容，無法針對整個組織計算。這裡的數字以此刻的一般委派為準。`,
    })),
    ...named(forbids.filter(({ countable }) => !countable)).map(({ en, zh }) => ({
      en: `The policy ${en} is enforced, but cannot be counted for the whole org and is left out of the figures. Forbids are counted up to ${inOne} names in one, and ${inAll} in all.`,
      zh: `權限政策 ${zh}仍會執行，但無法針對整個組織計算，因此未計入這裡的數字。單一政策最多計算 ${inOne} 個名稱，全部合計最多 ${inAll} 個。`,
    })),
  ];
}
