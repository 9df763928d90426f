import type { Refusal } from "@/lib/common/refusal";
import type { Text } from "@/lib/common/text";
import type { Decision } from "@/lib/policy/decide";
import { causeOf } from "@/lib/policy/explain";

/** Why work may not go ahead. */
export type Objection = {
  reason: string;
  cause: Text;
  /** Absent if the decision itself said no. */
  refusal?: Refusal;
};

export function objectionOf(refusal: Refusal): Objection {
  return { reason: refusal.code, cause: refusal.text, refusal };
}

export function objectionIn(decision: Decision): Objection | undefined {
  return decision.allowed ? undefined : { reason: decision.reason, cause: causeOf(decision) };
}
