import { auditEvent } from "@/lib/audit/event";
import { NOBODY } from "@/lib/core/actor";
import type { Instance } from "@/lib/core/instance";
import type { Context } from "@/lib/core/operation";
import type { Grant } from "@/lib/grants/grant";
import { grantOf, readChain, termsOf } from "@/lib/store/grants";
import { partiesTo } from "./issue-grant";

/** Confirms a stage once: a repeat keeps the first confirmation. */
export async function markStage(
  context: Pick<Context, "instance" | "actor" | "via">,
  grant: Grant,
  name: string,
): Promise<void> {
  const id = grant.delegation_id;
  const changed = await context.instance.db.transaction().execute(async (db) => {
    const current = grantOf(await db.selectFrom("grants").selectAll().where("id", "=", id).executeTakeFirstOrThrow());
    const stage = current.stages.find((candidate) => candidate.name === name && !candidate.confirmed_at);
    if (!stage) return false;
    stage.confirmed_at = new Date().toISOString();
    stage.confirmed_by = context.actor.name;
    await db.updateTable("grants").set("terms", termsOf(current)).where("id", "=", id).execute();
    return true;
  });
  const details = { ...partiesTo(grant), stage: name };
  if (changed) await auditEvent(context, { type: "grant_stage_confirmed", agent: grant.delegate, details });
}

/** A plan's step is done, which confirms the stage of that name, unless the delegate did the step or wrote the plan. */
export async function confirmStageByPlan(
  instance: Instance,
  id: string,
  stepName: string,
  completedBy: string,
  plannedBy: string,
): Promise<void> {
  const [grant] = readChain(instance.store, id);
  if (!grant || grant.delegate === completedBy || grant.revoked_at) return;
  if (plannedBy !== grant.delegator && plannedBy !== "dashboard") return;
  await markStage({ instance, actor: { ...NOBODY, name: "plan" }, via: "mcp" }, grant, stepName.trim());
}
