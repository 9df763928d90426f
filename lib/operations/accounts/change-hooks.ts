import { sql } from "kysely";
import type { ChangeHooks } from "@/lib/changes/hooks";

export const accountHooks: ChangeHooks = {
  async endAccess(db, id, at) {
    await db
      .updateTable("tokens")
      .set({ revoked_at: at })
      .where("agent", "=", id)
      .where("revoked_at", "is", null)
      .execute();
    await sql`update tokens set reaches = trim(replace(' ' || reaches || ' ', ${` ${id} `}, ' '))
      where instr(reaches, ${id})`.execute(db);
    await db.updateTable("user").set({ agent: null }).where("agent", "=", id).execute();
  },
};
