import type { Db } from "@/lib/store/store";
import { settleIn } from "./settle";

const REVOKED = { en: "Its grant was revoked.", zh: "這項工作的授權已被撤銷。" };

/** Cancels every run whose grant is revoked, and its dispatcher then stops it. Queued work is left for the gate to refuse. */
export async function endRevokedRuns(db: Db): Promise<void> {
  const running = await db
    .selectFrom("runs")
    .crossJoin("work")
    .crossJoin("grants")
    .selectAll("work")
    .whereRef("work.id", "=", "runs.work_id")
    .whereRef("grants.id", "=", "work.delegation_id")
    .where("grants.revoked_at", "is not", null)
    .execute();
  for (const item of running)
    if (item.state === "running")
      await settleIn(db, item, { state: "cancelled", reason: "grant_revoked", cause: REVOKED });
}
