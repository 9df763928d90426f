import type { Db } from "@/lib/store/store";
import { endGrantsOf } from "../grants/end-grants-of";
import { endWorkOf } from "../work/end-work-of";

/** Ends all that a removed agent held, so that none of it passes to a later agent with the same id. */
export async function endAccessOf(db: Db, id: string, at: string): Promise<void> {
  await db.replaceInto("removed_agents").values({ id, at }).execute();
  await db
    .updateTable("tokens")
    .set({ revoked_at: at })
    .where("agent", "=", id)
    .where("revoked_at", "is", null)
    .execute();
  await db.updateTable("user").set({ agent: null }).where("agent", "=", id).execute();
  await endGrantsOf(db, id, at);
  await endWorkOf(db, id, at);
}
