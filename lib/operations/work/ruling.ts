import type { Refusal } from "@/lib/common/refusal";
import type { Text } from "@/lib/common/text";
import type { Snapshot } from "@/lib/home/snapshot";
import { decide, type Decision } from "@/lib/policy/decide";
import { causeOf } from "@/lib/policy/explain";
import { isSystemSender } from "@/lib/policy/ids";
import { missingPermission, type Permission } from "./permissions";

export type Question = {
  sender: string;
  target: string;
  /** Naming oneself in a task, a step or a schedule is not delegation. */
  mayBeSelf?: boolean;
  permission?: Permission;
};

export type Objection = {
  reason: string;
  cause: Text;
  /** Absent if the decision itself said no. */
  refusal?: Refusal;
};
export type Ruling = { decision: Decision; toSelf: boolean; objection?: Objection };

export function objectionOf(refusal: Refusal): Objection {
  return { reason: refusal.code, cause: refusal.text, refusal };
}

/** The decision, then the sender's own permissions. The same at the hand-over and at dispatch. */
export function ruleOn(snapshot: Snapshot, { sender, target, mayBeSelf, permission }: Question): Ruling {
  let decision = decide(snapshot, sender, target);
  const toSelf = mayBeSelf === true && decision.reason === "self_delegation" && !isSystemSender(decision.sender);
  // An agent's own work still needs an active agent, which is all that a system sender needs too.
  if (toSelf) decision = { ...decide(snapshot, "cron", decision.target), sender: decision.sender };
  if (!decision.allowed) return { decision, toSelf, objection: { reason: decision.reason, cause: causeOf(decision) } };

  const crosses = decision.reason !== "system_sender";
  const lacks = (needed: Permission): Refusal | undefined => missingPermission(snapshot, decision.sender, needed);
  const refusal = (crosses ? lacks("can_send_cross_agent") : undefined) ?? (permission && lacks(permission));
  return { decision, toSelf, objection: refusal && objectionOf(refusal) };
}
