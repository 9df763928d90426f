import type { ChangeHooks } from "@/lib/changes/hooks";
import { ofType } from "@/lib/policy/edits";
import { checkGuardrails, departmentsInGuardrails, stoppedByPause } from "./gate";
import { checkGuardrailEdit, guardrailNotice } from "./review-edit";

export const guardrailHooks: ChangeHooks = {
  async check(context, { snapshot, edits, effects, restoresOrg }) {
    for (const edit of ofType(edits, "guardrail")) await checkGuardrailEdit(context.instance.db, edit);
    // With no org to compare with, every route would count as new, and nothing could be restored.
    if (effects.affectsRoutes && (snapshot.org || !restoresOrg)) await checkGuardrails(context, effects);
  },
  notices: async ({ instance }, { snapshot, edits, effects }) => [
    ...ofType(edits, "guardrail").map((edit) => guardrailNotice(snapshot, edit)),
    ...(ofType(edits, "status").length > 0 ? await stoppedByPause(instance, effects) : []),
  ],
  governs: async (instance) => ({ departments: await departmentsInGuardrails(instance) }),
};
