import { randomBytes } from "node:crypto";
import { auditEvent } from "@/lib/audit/event";
import { logDenial } from "@/lib/audit/hand-overs";
import { verbatim } from "@/lib/common/text";
import type { Actor } from "@/lib/core/actor";
import type { Context } from "@/lib/core/operation";
import { GRANT_LIMITS, showEntity, type Chain, type Grant } from "@/lib/grants/grant";
import { holderObjection } from "@/lib/grants/lapse";
import type { Snapshot } from "@/lib/home/snapshot";
import { decide } from "@/lib/policy/decide";
import { causeOf, denialForAgent } from "@/lib/policy/explain";
import { insertGrant, readChain } from "@/lib/store/grants";
import { grantRefusals, refusalOf } from "./grant-refusals";

export function newDelegationId(): string {
  return `dlg_${randomBytes(10).toString("hex")}`;
}

/** The delegate's id, once it is known that the delegator may hand it work. */
export async function requireReach(context: Context, snapshot: Snapshot, from: string, to: string): Promise<string> {
  const decision = decide(snapshot, from, to, { facts: { grant: runGrantOf(context.actor) } });
  if (decision.allowed) return decision.target;
  const [cause, isAgent] = [causeOf(decision), context.actor.role === "agent"];
  await logDenial(context, { ...decision, cause, path: isAgent ? "grants_create" : "grant" });
  // The words echo what was typed, or a refused `default` would name a hidden agent.
  const words = isAgent
    ? verbatim(denialForAgent(snapshot, { ...decision, target: to }))
    : { ...cause, reason: decision.reason };
  throw grantRefusals.may_not_delegate(words);
}

/** The chain of a grant that an agent holds, and that has not ended. */
export function heldChain({ instance }: Context, id: string, holder: string): Chain {
  const chain = readChain(instance.store, id);
  const objection = holderObjection(instance.home.snapshot(), chain, holder, new Date().toISOString());
  if (objection && !objection.passing) throw refusalOf(objection);
  return chain;
}

/** The grant that the asker's run is bound to, if it is an agent in such a run. */
export function runGrantOf(actor: Actor): string | undefined {
  return (actor.role === "agent" && actor.grant) || undefined;
}

/** A run under a grant may use no chain that leaves that grant out, or it could shed it. */
export function requireWithinRun({ actor }: Context, chain: Chain): void {
  const id = runGrantOf(actor);
  if (id && !chain.some((link) => link.delegation_id === id)) throw grantRefusals.outside_run_grant({ id });
}

/** Stores a grant that has passed every other check, below the given chain. */
export async function issueGrant(context: Context, grant: Grant, above: Chain, inherited = false): Promise<void> {
  if (above.length >= GRANT_LIMITS.chain) throw grantRefusals.grant_chain_too_long();
  if (!(await insertGrant(context.instance.db, grant, context.actor.name, inherited)))
    throw grantRefusals.grant_exists({ id: grant.delegation_id });
  const { actions, resource_scope, not_before, expires, parent } = grant;
  const stages = grant.stages.map((stage) => ({ name: stage.name, actions: stage.actions }));
  // The audit viewer shows only plain values.
  const message = `${actions.join(", ")} on ${showEntity(resource_scope)}`;
  const terms = { actions, resource_scope, not_before, expires, stages, parent };
  const details = { ...partiesTo(grant), ...terms, message };
  await auditEvent(context, { type: "grant_created", agent: grant.delegate, details });
}

/** What each event about a grant says of it. */
export function partiesTo(grant: Grant): { delegation_id: string; sender: string; target: string } {
  return { delegation_id: grant.delegation_id, sender: grant.delegator, target: grant.delegate };
}
