import { decide, type DenyReason, type World } from "@/lib/policy/decide";
import { RESTRICTIONS } from "@/lib/policy/explain";
import type { Chain } from "./grant";
import { deny, verdictOn, type Verdict } from "./verdict";

const PASSING: readonly DenyReason[] = [
  "agent_inactive",
  "config_unavailable",
  "org_unavailable",
  "policies_unavailable",
  "policy_error",
];

/** Why a chain gives nothing at all at this moment, if so. What is final is named before what may pass. */
export function lapseOf(world: World, chain: Chain, now: string): Verdict | undefined {
  const revoked = chain.findLast((grant) => grant.revoked_at !== null);
  if (revoked) return deny.grant_revoked({ grant: revoked });
  const expired = chain.find((grant) => now >= grant.expires);
  if (expired) return deny.grant_expired({ grant: expired });
  for (const grant of chain) {
    const decision = decide(
      world,
      grant.delegator,
      grant.delegate,
      grant.parent ? { facts: { grant: grant.parent } } : {},
    );
    if (decision.allowed) continue;
    const verdict = RESTRICTIONS.includes(decision.reason)
      ? { ...verdictOn(decision), handOver: undefined, grant: grant.delegation_id }
      : deny.out_of_reach({ grant, agent: grant.delegator, target: grant.delegate });
    return PASSING.includes(decision.reason) ? { ...verdict, passing: true } : verdict;
  }
  const early = chain.find((grant) => grant.not_before !== null && now < grant.not_before);
  return early && { ...deny.not_yet_valid({ grant: early }), passing: true };
}

/** Why an agent cannot work under a chain at this moment, if so. */
export function holderObjection(world: World, chain: Chain, agent: string, now: string): Verdict | undefined {
  const [grant] = chain;
  if (!grant) return deny.unknown_grant();
  return grant.delegate === agent ? lapseOf(world, chain, now) : deny.not_the_delegate({ agent });
}
