import { DELEGATE } from "@/lib/cedar/hand-over-forbids";
import { idsNamedByAny } from "@/lib/cedar/named-entities";
import type { Instance } from "@/lib/core/instance";
import type { Context } from "@/lib/core/operation";
import { allActions, type Chain } from "@/lib/grants/grant";
import { currentPolicies } from "@/lib/operations/grants/current-policies";
import { readChain } from "@/lib/store/grants";
import { isAgent, type Question } from "./question";

// Orgate holds no list of documents or actions, so a search tries those that the policies and the grant name.

export function candidateResources(
  instance: Instance,
  { type }: { type: string },
  context: Question["context"],
): readonly string[] {
  if (isAgent({ type })) return instance.home.snapshot().ids();
  const scopes = chainOf(instance, context).map((grant) => grant.resource_scope);
  return [...namedByPolicies(instance, type), ...scopes.filter((scope) => scope.type === type).map(({ id }) => id)];
}

export function candidateSubjects({ instance, actor }: Context): readonly string[] {
  return actor.role === "agent" ? [actor.agent] : instance.home.snapshot().ids();
}

export function candidateActions(instance: Instance, context: Question["context"]): readonly string[] {
  return [DELEGATE, ...namedByPolicies(instance, "Action"), ...chainOf(instance, context).flatMap(allActions)];
}

function namedByPolicies(instance: Instance, type: string): string[] {
  return idsNamedByAny(currentPolicies(instance).value?.policies ?? [], type);
}

function chainOf(instance: Instance, context: Question["context"]): Chain {
  return context?.delegation_id ? readChain(instance.store, context.delegation_id) : [];
}
