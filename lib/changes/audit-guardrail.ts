import { auditEvent } from "@/lib/audit/event";
import type { Context } from "@/lib/core/operation";
import type { GuardrailEdit } from "@/lib/policy/edits";

/** Guardrails have events of their own, whether the edit is asked for or is an undo. */
export function auditGuardrail(
  context: Pick<Context, "instance" | "actor" | "via">,
  { before, after }: GuardrailEdit,
): Promise<void> {
  if (!after)
    return auditEvent(context, {
      type: "guardrail_deleted",

      details: { guardrail: before! },
    });
  if (!before) return auditEvent(context, { type: "guardrail_created", details: { guardrail: after } });
  return auditEvent(context, { type: "guardrail_changed", details: { guardrail: after, before } });
}
