import { sql, type RawBuilder, type SqlBool } from "kysely";
import type { Instance } from "@/lib/core/instance";
import type { WorkRow } from "@/lib/store/work";
import { holdOn, ruleOnQueued } from "./hold";
import { judgeQueued } from "./recheck";

/** A condition on rows of `work`. */
export type Among = RawBuilder<SqlBool>;
type First = Pick<WorkRow, "seq" | "sender" | "target" | "source" | "depth" | "delegation_id"> & { kind: string };

/** Items for one agent that agree in these are held together, so one look does for thousands. */
const KIND = sql`json_array(sender, source, delegation_id)`;

/** An agent's oldest queued item that is not held: it may start, or else is to be refused. */
export async function oldestFree(
  instance: Instance,
  agent: string,
  among: Among = sql`true`,
): Promise<WorkRow | undefined> {
  const { db, home } = instance;
  const queued = sql`state = 'queued' and target = ${agent} and ${among}`;
  const isFree = (item: Omit<First, "kind">): boolean => judgeQueued(instance, item) !== "waiting";
  const first = async <Row>(query: RawBuilder<Row>): Promise<Row | undefined> => (await query.execute(db)).rows[0];

  const oldest = await first(
    sql<WorkRow>`select * from work indexed by work_waiting where ${queued} order by seq limit 1`,
  );
  if (!oldest || isFree(oldest)) return oldest;
  const snapshot = home.snapshot();
  const fromAnyone = ruleOnQueued(snapshot, { sender: "dashboard", target: agent, source: "dashboard" });
  if (fromAnyone.reason === "agent_inactive" && holdOn(snapshot, fromAnyone)) return undefined;

  const firstAfter = (kind: string): Promise<First | undefined> =>
    first(sql<First>`select seq, sender, target, source, depth, delegation_id, ${KIND} as kind
      from work indexed by work_waiting_alike where ${queued} and ${KIND} > ${kind} order by ${KIND}, seq limit 1`);
  let seq = Infinity;
  for (let item = await firstAfter(""); item; item = await firstAfter(item.kind))
    if (item.seq < seq && isFree(item)) seq = item.seq;
  return seq === Infinity ? undefined : db.selectFrom("work").selectAll().where("seq", "=", seq).executeTakeFirst();
}
