import { revokeGrants } from "@/lib/store/grants";
import type { Db } from "@/lib/store/store";

/** Revokes all that a removed agent gave or held. With no name in `revoked_by`, pages show the removal as the cause. */
export async function endGrantsOf(db: Db, agent: string, at: string): Promise<void> {
  await revokeGrants(db, { agent }, at, "");
}
