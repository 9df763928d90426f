import type { Generated, Selectable } from "kysely";
import type { Db } from "./store";

export type RequestStatus = "pending" | "approved" | "declined" | "withdrawn";

type RequestsTable = {
  id: Generated<number>;
  at: string;
  requester_id: string;
  requester: string;
  /** The agent that the requester was bound to. */
  agent: string;
  operation: string;
  /** JSON. */
  input: string;
  note: string;
  status: RequestStatus;
  closed_at: string | null;
  closed_by: string | null;
  answer: string | null;
  change_id: number | null;
};

declare module "./tables" {
  interface Tables {
    requests: RequestsTable;
  }
}

export type RequestRow = Selectable<RequestsTable>;

export function readRequest(db: Db, id: number): Promise<RequestRow | undefined> {
  return db.selectFrom("requests").selectAll().where("id", "=", id).executeTakeFirst();
}

/** Closes a request that is still pending. Of two who try at once, one gets the row and the other nothing. */
export function closeRequest(
  db: Db,
  id: number,
  outcome: Pick<RequestRow, "status" | "closed_by" | "answer">,
): Promise<RequestRow | undefined> {
  return db
    .updateTable("requests")
    .set({ ...outcome, closed_at: new Date().toISOString() })
    .where("id", "=", id)
    .where("status", "=", "pending")
    .returningAll()
    .executeTakeFirst();
}

export async function reopenRequest(db: Db, id: number): Promise<void> {
  const pending = { status: "pending", closed_at: null, closed_by: null, answer: null } as const;
  await db.updateTable("requests").set(pending).where("id", "=", id).execute();
}
