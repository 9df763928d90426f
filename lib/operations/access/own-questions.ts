import { DELEGATE } from "@/lib/cedar/hand-over-forbids";
import type { Actor } from "@/lib/core/actor";
import type { Grounds } from "@/lib/grants/authorize";
import { deny, verdictOn, type Verdict } from "@/lib/grants/verdict";
import { decide } from "@/lib/policy/decide";
import { canSee, meantBy } from "@/lib/policy/visibility";
import { isAgent, type Question } from "./question";
import { accessRefusals } from "./refusals";

// What an agent's own token may ask, and what it is told.

export type Judge = (question: Question) => Verdict;

export function requireOwnSubject(actor: Actor, subject: Question["subject"]): void {
  if (actor.role === "agent" && !(isAgent(subject) && subject.id === actor.agent))
    throw accessRefusals.not_own_subject({ agent: actor.agent });
}

const BY_THE_CHAIN = {
  en: "This was decided along the grant's chain, part of which you cannot see.",
  zh: "這是依授權鏈判定的，其中有一部分你無法查看。",
};

/** Answers as `judge` does, except that a hidden agent and another's grant read as missing ones. */
export function judgeWithinView({ world, chainOf }: Grounds, agent: string, judge: Judge): Judge {
  const sees = (id: string): boolean => canSee(world, agent, meantBy(world, agent, id));
  return (question) => {
    const { action, resource, context } = question;
    const grant = context?.delegation_id ?? undefined;
    const chain = grant === undefined ? [] : chainOf(grant);
    if (grant !== undefined && chain[0]?.delegate !== agent) return deny.unknown_grant();
    const unseen = [resource, ...(resource.properties?.parents ?? [])].find((one) => isAgent(one) && !sees(one.id));
    // The audit log gets the true cause. The asker gets only the reason.
    if (unseen === resource && action.name === DELEGATE && grant === undefined)
      return { ...verdictOn(decide(world, agent, resource.id)), allowed: false, reason: "unknown_agent" };
    if (unseen) return deny.unknown_agent({ agent: unseen.id });
    const verdict = judge(question);
    return chain.every(({ delegator }) => sees(delegator)) ? verdict : { ...verdict, text: BY_THE_CHAIN };
  };
}
