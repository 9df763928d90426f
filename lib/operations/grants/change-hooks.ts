import type { ChangeHooks } from "@/lib/changes/hooks";
import { ofType } from "@/lib/policy/edits";
import { revokeGrants } from "@/lib/store/grants";
import { namedByPolicies } from "./named-by-policies";
import { checkRenames, policyNotices } from "./named-departments";
import { policyReview } from "./policy-warnings";
import { stoppedGrantNotices } from "./stopped-grants";
import { uncountedForbids } from "./uncounted-forbids";

export const grantHooks: ChangeHooks = {
  check({ instance }, { snapshot, edits, restoresOrg }) {
    if (!restoresOrg) checkRenames(instance, snapshot, edits);
  },

  async notices({ instance }, change) {
    const { snapshot, edits, effects } = change;
    const states = effects.affectsRoutes ? Object.values(effects.states()) : [];
    const uncounted = uncountedForbids(...states.map(({ policies }) => policies.forbidding()));
    const drafted = ofType(edits, "policies").length > 0 ? effects.states().after.policies.all().value : undefined;
    return [
      ...policyNotices(instance, edits),
      ...uncounted.map((text) => ({ code: "forbid_uncounted", text })),
      ...policyReview(snapshot, drafted),
      ...(await stoppedGrantNotices(instance, change)),
    ];
  },

  governs: namedByPolicies,

  // With no name in `revoked_by`, pages show the removal as the cause.
  endAccess: async (db, agent, at) => void (await revokeGrants(db, { agent }, at, "")),
};
