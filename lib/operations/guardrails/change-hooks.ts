import type { ChangeHooks } from "@/lib/changes/hooks";
import { checkGuardrails, departmentsInGuardrails } from "./gate";

export const guardrailHooks: ChangeHooks = {
  async check(context, { snapshot, effects, restoresOrg }) {
    // With no org to compare with, every route would count as new, and nothing could be restored.
    if (effects.affectsRoutes && (snapshot.org || !restoresOrg)) await checkGuardrails(context, effects);
  },

  governs: async (instance) => ({ departments: await departmentsInGuardrails(instance) }),
};
