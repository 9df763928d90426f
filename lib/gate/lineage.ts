import { sql } from "kysely";
import type { Actor } from "@/lib/core/actor";
import type { Context } from "@/lib/core/operation";
import type { Db } from "@/lib/store/store";
import type { Lineage } from "@/lib/store/work";

export const NO_LINEAGE: Lineage = { depth: 0, by_autopilot: 0, delegation_id: null };

/** Outside a run nothing tells when an agent is through with a piece of work, and it may well act after completing it. */
const RECENT_MS = 60 * 60 * 1000;

const OF_RUN = "select depth, by_autopilot from work where id = ? and target = ?";
const OUTSIDE_A_RUN = `with in_hand as (
    select depth, by_autopilot, started_at as at from work where state = 'running' and target = ?1 union all
    select depth, by_autopilot, updated_at from tasks where status = 'in_progress' and assigned_to = ?1
  ) select max(depth) as depth, max(by_autopilot) as by_autopilot from (
    select 0 as depth, 0 as by_autopilot union all
    select * from (select depth, by_autopilot from in_hand order by at desc limit 1) union all
    select 0, by_autopilot from in_hand where at > ?2 union all
    select depth, by_autopilot from recent_work where agent = ?1 and at > ?2
  )`;

/**
 * What the caller's next hand-over comes of: its run's item. Outside a run, the latest work that it has in hand, and
 * all that it recently worked on since it last started on something. Any recent work in hand passes its mark on too.
 */
export function lineageOf({ instance: { store }, actor }: Context): Lineage {
  if (actor.role !== "agent") return NO_LINEAGE;
  const recently = new Date(Date.now() - RECENT_MS).toISOString();
  const ofRun = actor.work && store.statement(OF_RUN).get([actor.work, actor.agent]);
  const { depth, by_autopilot } = (ofRun || store.statement(OUTSIDE_A_RUN).get([actor.agent, recently])) as Lineage;
  return { depth, by_autopilot, delegation_id: actor.grant ?? null };
}

/** Notes an inbox item or a board task that an agent works on, so that what it does next comes of that. */
export async function noteWork(db: Db, actor: Actor, work: Lineage, { starts = false } = {}): Promise<void> {
  if (actor.role !== "agent") return;
  const { agent } = actor;
  const { depth, by_autopilot } = work;
  if (actor.work) {
    await db
      .updateTable("work")
      .set({ depth: sql`max(depth, ${depth})`, by_autopilot: sql`by_autopilot | ${by_autopilot}` })
      .where((where) => where.and({ id: actor.work, target: agent }))
      .execute();
    return;
  }
  if (starts) await db.deleteFrom("recent_work").where("agent", "=", agent).execute();
  await db.replaceInto("recent_work").values({ agent, depth, by_autopilot, at: new Date().toISOString() }).execute();
}

export function copyLineage({ depth, by_autopilot, delegation_id }: Lineage): Lineage {
  return { depth, by_autopilot, delegation_id };
}
