import { lazy } from "@/lib/common/collections";
import { decide, type Decision, type World } from "@/lib/policy/decide";
import type { Runtime } from "../runtime";
import { DELEGATE, isAgent, type Question } from "./question";

export type Judgement = {
  allowed: boolean;
  reason: string;
  /** Set when the org's rules gave the answer, and not a policy or a grant. */
  delegation?: Decision;
};

/** Answers the questions of one request, and records nothing. */
export function judgeFor(runtime: Runtime): (question: Question) => Judgement | Promise<Judgement> {
  const snapshot = runtime.home.snapshot();
  const world: World = {
    rules: snapshot.rules,
    org: snapshot.org,
    standingOf: (id) => snapshot.standingOf(id),
    // Finding it reads every agent's file, which a batch must not do a thousand times.
    mainAgent: lazy(() => snapshot.mainAgent()),
  };
  return ({ subject, action, resource, context }) => {
    if (!isAgent(subject)) return { allowed: false, reason: "unknown_subject_type" };
    if (action.name === DELEGATE && isAgent(resource)) {
      const delegation = decide(world, subject.id, resource.id);
      // A grant only narrows, so it is asked once the org has said yes.
      if (!delegation.allowed || typeof context?.delegation_id !== "string")
        return { allowed: delegation.allowed, reason: delegation.reason, delegation };
    }
    return { allowed: false, reason: "not_permitted" };
  };
}
