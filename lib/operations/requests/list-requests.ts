import { sql } from "kysely";
import { noInput, operation, PEOPLE, type Context } from "@/lib/core/operation";
import { readRequest, type RequestRow } from "@/lib/store/requests";
import { requestRefusals } from "./refusals";
import { describeAskedChange, type AskedChange } from "./requestable";

const CLOSED_SHOWN = 200;

export type RequestView = Omit<RequestRow, "requester_id" | "operation" | "input"> &
  AskedChange & { title: string; detail: string };

export function showRequest({ t }: Context, { requester_id: _id, ...row }: RequestRow): RequestView {
  const askedChange = { operation: row.operation, input: JSON.parse(row.input) } as AskedChange;
  const { title, detail } = describeAskedChange(askedChange);
  return { ...row, ...askedChange, title: t(title), detail: t(detail) };
}

/** A request that is still waiting. To a manager, another's request is the same as none. */
export async function pendingRequest(context: Context, id: number): Promise<RequestView> {
  const { instance, actor } = context;
  const row = await readRequest(instance.db, id);
  if (!row || (actor.role === "manager" && row.requester_id !== actor.id))
    throw requestRefusals.request_not_found({ id });
  if (row.status !== "pending") throw requestRefusals.request_closed({ id, status: row.status });
  return showRequest(context, row);
}

export const listRequests = operation({
  route: "GET /api/requests",
  summary: "Requests that are waiting, oldest first, then the latest closed ones. A manager gets only their own",
  roles: PEOPLE,
  input: noInput,
  async run(context) {
    const { instance, actor } = context;
    const visible = instance.db
      .selectFrom("requests")
      .selectAll()
      .$if(actor.role === "manager", (query) => query.where("requester_id", "=", actor.id));
    const pending = await visible.where("status", "=", sql.lit("pending")).orderBy("id").execute();
    const closed = await visible
      .where("status", "!=", "pending")
      .orderBy("closed_at", "desc")
      .limit(CLOSED_SHOWN)
      .execute();
    return { items: [...pending, ...closed].map((row) => showRequest(context, row)), pending: pending.length };
  },
});
