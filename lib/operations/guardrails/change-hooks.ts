import type { ChangeHooks } from "@/lib/changes/hooks";
import { ofType } from "@/lib/policy/edits";
import { checkGuardrails, departmentsInGuardrails } from "./gate";
import { checkGuardrailEdit, guardrailNotice } from "./review-edit";

export const guardrailHooks: ChangeHooks = {
  async check(context, { snapshot, edits, effects, restoresOrg }) {
    for (const edit of ofType(edits, "guardrail")) await checkGuardrailEdit(context.instance.db, edit);
    // With no org to compare with, every route would count as new, and nothing could be restored.
    if (effects.affectsRoutes && (snapshot.org || !restoresOrg)) await checkGuardrails(context, effects);
  },
  notices: (_, { snapshot, edits }) => ofType(edits, "guardrail").map((edit) => guardrailNotice(snapshot, edit)),
  governs: async (instance) => ({ departments: await departmentsInGuardrails(instance) }),
};
