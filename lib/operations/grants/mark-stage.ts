import type { Grant } from "@/lib/grants/grant";
import { grantOf, termsOf } from "@/lib/store/grants";
import type { Context } from "../operation";
import { auditGrant } from "./issue-grant";

/** Confirms a stage once: a repeat keeps the first confirmation. */
export async function markStage(
  context: Pick<Context, "runtime" | "actor" | "via">,
  grant: Grant,
  name: string,
): Promise<void> {
  const id = grant.delegation_id;
  const changed = await context.runtime.db.transaction().execute(async (db) => {
    const current = grantOf(await db.selectFrom("grants").selectAll().where("id", "=", id).executeTakeFirstOrThrow());
    const stage = current.stages.find((candidate) => candidate.name === name && !candidate.confirmed_at);
    if (!stage) return false;
    stage.confirmed_at = new Date().toISOString();
    stage.confirmed_by = context.actor.name;
    await db.updateTable("grants").set("terms", termsOf(current)).where("id", "=", id).execute();
    return true;
  });
  if (changed) await auditGrant(context, "grant_stage_confirmed", grant, { stage: name });
}
