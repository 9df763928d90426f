import * as z from "zod";
import { auditEvent } from "@/lib/audit/event";
import { operation, type Context } from "@/lib/core/operation";
import { grantRefusals } from "@/lib/gate/grant-refusals";
import { partiesTo, heldChain, runGrantOf } from "@/lib/gate/issue-grant";
import { markStage } from "@/lib/gate/mark-stage";
import type { Chain } from "@/lib/grants/grant";
import { endRevokedRuns } from "@/lib/queue/end-revoked";
import { readChain, revokeGrants } from "@/lib/store/grants";
import { visibleChain } from "@/lib/visibility";
import { viewGrant } from "./grant-view";

export const revokeGrant = operation({
  route: "DELETE /api/grants/{id}",
  summary: "End a grant, every sub-grant below it and the runs under them, at once",
  roles: ["admin", "agent"],
  input: z.strictObject({ id: z.string() }),
  async run(context, { id }) {
    const [grant] = chainInChargeOf(context, id);
    const ended = await context.instance.db.transaction().execute(async (db) => {
      const revoked = await revokeGrants(db, { id }, new Date().toISOString(), context.actor.name);
      await endRevokedRuns(db);
      return revoked;
    });
    const details = { ...partiesTo(grant!), ended: ended.length };
    if (ended.length > 0) await auditEvent(context, { type: "grant_revoked", agent: grant!.delegate, details });
    return { ...(await viewGrant(context, id)), ended: ended.length };
  },
});

export const confirmStage = operation({
  route: "POST /api/grants/{id}/stages/{name}",
  summary: "Confirm a grant's step, which adds that stage's actions. The delegate never may",
  roles: ["admin", "agent"],
  input: z.strictObject({ id: z.string(), name: z.string().trim() }),
  async run(context, { id, name }) {
    const grant = chainInChargeOf(context, id)[0]!;
    const stages = grant.stages.map((stage) => stage.name);
    if (!stages.includes(name)) throw grantRefusals.unknown_stage({ name, stages });
    heldChain(context, id, grant.delegate);
    // Otherwise a delegate could hand its delegator the task of confirming.
    const runGrant = runGrantOf(context.actor);
    const run = runGrant ? readChain(context.instance.store, runGrant) : [];
    if (run.some((link) => link.delegation_id === id)) throw grantRefusals.not_the_delegator();
    await markStage(context, grant, name);
    return viewGrant(context, id);
  },
});

function chainInChargeOf(context: Context, id: string): Chain {
  const chain = visibleChain(context, id);
  const { actor } = context;
  if (actor.role === "agent" && chain[0]!.delegator !== actor.agent) throw grantRefusals.not_the_delegator();
  return chain;
}
