import { lazy } from "@/lib/common/collections";
import type { Verdict } from "@/lib/grants/verdict";
import { decide, type Decision, type World } from "@/lib/policy/decide";
import { authorizeRequest } from "../grants/authorize-request";
import type { Runtime } from "../runtime";
import { DELEGATE, isAgent, type Question } from "./question";

/** The org's rules answer a plain delegation. Policies and grants answer everything else. */
export type Judgement = { allowed: boolean; reason: string } & (
  { delegation: Decision; verdict?: undefined } | { verdict: Verdict; delegation?: undefined }
);

/** Answers the questions of one request, and audits nothing. `count` adds each answer to its grant's tally. */
export function judgeFor(runtime: Runtime, { count = true } = {}): (question: Question) => Judgement {
  const snapshot = runtime.home.snapshot();
  const world: World = {
    rules: snapshot.rules,
    org: snapshot.org,
    standingOf: (id) => snapshot.standingOf(id),
    // Finding it reads every agent's file, which a batch must not do a thousand times.
    mainAgent: lazy(() => snapshot.mainAgent()),
  };
  return ({ subject, action, resource, context }) => {
    const delegationId = context?.delegation_id ?? undefined;
    if (delegationId === undefined && action.name === DELEGATE && isAgent(subject) && isAgent(resource)) {
      const delegation = decide(world, subject.id, resource.id);
      return { allowed: delegation.allowed, reason: delegation.reason, delegation };
    }
    const { parents, ...attributes } = resource.properties ?? {};
    const details = { parents: parents ?? [], attributes, context: context ?? {}, delegationId };
    const request = { principal: subject, action: action.name, resource, ...details };
    const verdict = authorizeRequest(runtime, request, { count });
    return { allowed: verdict.allowed, reason: verdict.reason, verdict };
  };
}
