import { DELEGATE } from "@/lib/cedar/hand-over-forbids";
import { idsNamedBy } from "@/lib/cedar/named-entities";
import type { Runtime } from "@/lib/core/instance";
import { allActions, type Chain } from "@/lib/grants/grant";
import { currentPolicies } from "@/lib/operations/grants/current-policies";
import { readChain } from "@/lib/store/grants";
import { isAgent, type Question } from "./question";

// Orgate holds no list of documents or actions, so a search tries those that the policies and the grant name.

export function knownResources(
  runtime: Runtime,
  { type }: { type: string },
  context: Question["context"],
): readonly string[] {
  if (isAgent({ type })) return runtime.home.snapshot().ids();
  const scopes = chainOf(runtime, context).map((grant) => grant.resource_scope);
  return [...namedByPolicies(runtime, type), ...scopes.filter((scope) => scope.type === type).map(({ id }) => id)];
}

export function knownActions(runtime: Runtime, context: Question["context"]): readonly string[] {
  return [DELEGATE, ...namedByPolicies(runtime, "Action"), ...chainOf(runtime, context).flatMap(allActions)];
}

function namedByPolicies(runtime: Runtime, type: string): string[] {
  return currentPolicies(runtime).value?.policies.flatMap((policy) => idsNamedBy(policy, type)) ?? [];
}

function chainOf(runtime: Runtime, context: Question["context"]): Chain {
  return context?.delegation_id ? readChain(runtime.store, context.delegation_id) : [];
}
