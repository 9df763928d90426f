import type { ChangeHooks } from "@/lib/changes/hooks";
import { OPEN_STATES, UNFINISHED_STATUSES } from "@/lib/policy/work";
import { endRevokedRuns } from "@/lib/queue/end-revoked";
import { settleIn } from "@/lib/queue/settle";
import { COUNTED_WORK } from "@/lib/store/migrations/lists";
import type { Db } from "@/lib/store/store";
import { Selection, workOf } from "@/lib/visibility";
import { oneOf } from "@/lib/visibility/condition";

export const workHooks: ChangeHooks = { endAccess: endWorkOf };

/** Cancels all that a removed agent had sent or been sent, and switches off the rules for it. */
async function endWorkOf(db: Db, agent: string, at: string): Promise<void> {
  const unsettled = await Selection.of(db, COUNTED_WORK, workOf(agent), oneOf("state", OPEN_STATES));
  const open = await db.selectFrom("work").selectAll().where("seq", "in", unsettled.rowids()).orderBy("seq").execute();
  const cause = { en: `${agent} was removed.`, zh: `${agent} 已被移除。` };
  for (const item of open) {
    // A reply would be left for a later agent with the same id.
    if (item.wants_reply && item.sender === agent)
      await db.updateTable("work").set({ wants_reply: 0 }).where("id", "=", item.id).execute();
    await settleIn(db, item, { state: "cancelled", reason: "agent_removed", cause });
  }
  // Its grants are revoked by now, with the sub-grants that others hold.
  await endRevokedRuns(db);
  await db
    .updateTable("tasks")
    .set({ status: "cancelled", updated_at: at })
    .where("assigned_to", "=", agent)
    .where("status", "in", UNFINISHED_STATUSES)
    .execute();
  await db.deleteFrom("recent_work").where("agent", "=", agent).execute();
  await db.updateTable("autopilot_rules").set({ enabled: 0 }).where("target", "=", agent).execute();
}
