import type { Instance } from "@/lib/core/instance";
import { authorize, type AccessRequest, type Grounds } from "@/lib/grants/authorize";
import { showEntity } from "@/lib/grants/grant";
import type { Verdict } from "@/lib/grants/verdict";
import { worldOf, type OrgState } from "@/lib/home/org-state";
import type { Snapshot } from "@/lib/home/snapshot";
import { countRefusal, countUse } from "@/lib/store/grant-usage";
import { readChain } from "@/lib/store/grants";

const LONGEST_STORED = 400;

/** The home and the clock as they are now. */
export function groundsOf(instance: Instance, snapshot: Snapshot = instance.home.snapshot()): Grounds {
  return {
    world: snapshot,
    profileOf: (agent) => snapshot.profile(agent),
    policies: snapshot.policies(),
    chainOf: (id) => readChain(instance.store, id),
    now: new Date().toISOString(),
  };
}

/** The same grounds, with the org and the policies of another state. */
export function groundsIn(grounds: Grounds, state: OrgState): Grounds {
  return { ...grounds, world: worldOf(state), policies: state.policies };
}

/** Decides a request, and counts it on its grant unless it is only a question. The caller audits a denial. */
export function authorizeRequest(
  instance: Instance,
  request: AccessRequest,
  { count = true, grounds = groundsOf(instance) } = {},
): Verdict {
  const verdict = authorize(grounds, request);
  if (count) countOnGrant(instance, request, verdict, grounds.now);
  return verdict;
}

export function countOnGrant(instance: Instance, request: AccessRequest, verdict: Verdict, at: string): void {
  const { delegationId, principal, action, resource } = request;
  if (delegationId === undefined) return;
  if (verdict.allowed) return countUse(instance.store, delegationId, at);
  if (readChain(instance.store, delegationId).length === 0) return;
  countRefusal(instance.store, delegationId, {
    at,
    agent: clip(principal.id),
    action: clip(action),
    resource: clip(showEntity(resource)),
    reason: verdict.reason,
    text: { en: clip(verdict.text.en), zh: clip(verdict.text.zh) },
  });
}

export function clip(text: string): string {
  return text.length > LONGEST_STORED ? `${text.slice(0, LONGEST_STORED)}…` : text;
}
