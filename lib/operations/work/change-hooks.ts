import type { ChangeHooks } from "@/lib/changes/hooks";
import { OPEN_STATES } from "@/lib/policy/work";
import { settleIn } from "@/lib/queue/settle";
import type { Db } from "@/lib/store/store";

export const workHooks: ChangeHooks = { endAccess: endWorkOf };

/** Cancels all that a removed agent had sent or been sent, and switches off the rules for it. */
async function endWorkOf(db: Db, agent: string, at: string): Promise<void> {
  const open = await db
    .selectFrom("work")
    .selectAll()
    .where("state", "in", OPEN_STATES)
    .where((where) => where.or({ sender: agent, target: agent }))
    .execute();
  const cause = { en: `${agent} was removed.`, zh: `${agent} 已被移除。` };
  for (const item of open) await settleIn(db, item, { state: "cancelled", reason: "agent_removed", cause });
  await db
    .updateTable("tasks")
    .set({ status: "cancelled", updated_at: at })
    .where("assigned_to", "=", agent)
    .where("status", "!=", "done")
    .execute();
  await db.deleteFrom("recent_work").where("agent", "=", agent).execute();
  await db.updateTable("autopilot_rules").set({ enabled: 0 }).where("target", "=", agent).execute();
}
