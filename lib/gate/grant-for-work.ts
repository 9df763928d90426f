import type { Refusal } from "@/lib/common/refusal";
import type { Instance } from "@/lib/core/instance";
import type { Context } from "@/lib/core/operation";
import { refusals } from "@/lib/core/refusals";
import { allActions, type Grant } from "@/lib/grants/grant";
import { holderObjection } from "@/lib/grants/lapse";
import { readChain } from "@/lib/store/grants";
import { grantRefusals, refusalOf } from "./grant-refusals";
import { heldChain, issueGrant, newDelegationId, requireWithinRun, runGrantOf } from "./issue-grant";

/** The grant that work handed to `target` must run under: the attached one, or else what the caller's run passes on. */
export async function grantForWork(context: Context, target: string, attachedId?: string): Promise<string | null> {
  const { actor } = context;
  const runGrant = runGrantOf(actor);
  if (attachedId !== undefined) return checkAttached(context, target, attachedId, runGrant);
  if (runGrant === undefined || actor.role !== "agent") return null;
  const chain = heldChain(context, runGrant, actor.agent);
  if (target === actor.agent) return runGrant;

  const earlier = await context.instance.db
    .selectFrom("grants")
    .select("id")
    .where((where) => where.and({ parent: runGrant, delegate: target, inherited: 1 }))
    .where("revoked_at", "is", null)
    .executeTakeFirst();
  if (earlier) return earlier.id;
  // It has no stages of its own: every request is judged under the parent too, whose stages go on holding actions back.
  const inherited: Grant = {
    ...chain[0]!,
    delegation_id: newDelegationId(),
    parent: runGrant,
    delegator: actor.agent,
    delegate: target,
    actions: allActions(chain[0]!),
    stages: [],
  };
  await issueGrant(context, inherited, chain, true);
  return inherited.delegation_id;
}

function checkAttached(context: Context, target: string, id: string, runGrant: string | undefined): string {
  const { actor, instance } = context;
  const [grant] = readChain(instance.store, id);
  const isOwn =
    actor.role === "agent" && (grant?.delegator === actor.agent || (id === runGrant && target === actor.agent));
  if (actor.role !== "admin" && actor.role !== "agent") throw grantRefusals.not_the_delegator();
  if (!grant || (actor.role === "agent" && !isOwn)) throw refusals.not_found({ id });
  requireWithinRun(context, heldChain(context, id, target));
  return id;
}

/** Why work cannot start under a grant, if so. A refusal with status 503 may pass, so the work should wait. */
export function grantObjection(instance: Instance, id: string, agent: string): Refusal | undefined {
  const objection = holderObjection(
    instance.home.snapshot(),
    readChain(instance.store, id),
    agent,
    new Date().toISOString(),
  );
  return objection && refusalOf(objection);
}
