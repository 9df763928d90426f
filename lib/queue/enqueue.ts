import { randomUUID } from "node:crypto";
import type { Db } from "@/lib/store/store";
import type { Lineage, WorkRow } from "@/lib/store/work";

export type NewWork = Lineage &
  Pick<WorkRow, "source" | "sender" | "target" | "prompt"> &
  Partial<Pick<WorkRow, "source_id" | "step" | "name" | "owner" | "owner_name" | "message_id" | "state">> &
  Partial<Pick<WorkRow, "reason" | "message" | "finished_at" | "wants_reply" | "reply_grant">>;

/** Stores work. It is decided again before it starts. A `message_id` that is known already gives the earlier item. */
export async function enqueue(db: Db, work: NewWork): Promise<WorkRow> {
  const stored = await db
    .insertInto("work")
    .values({ id: randomUUID(), state: "queued", created_at: new Date().toISOString(), ...work })
    .onConflict((conflict) => conflict.column("message_id").doNothing())
    .returningAll()
    .executeTakeFirst();
  return (
    stored ?? db.selectFrom("work").selectAll().where("message_id", "=", work.message_id!).executeTakeFirstOrThrow()
  );
}
