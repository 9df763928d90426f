import type { Db } from "@/lib/store/store";
import type { Lineage } from "@/lib/store/work";
import type { Context } from "../operation";

export const NO_LINEAGE: Lineage = { depth: 0, by_autopilot: 0, delegation_id: null };

/** Outside a run nothing tells when an agent is through with a piece of work, and it may well act after completing it. */
const MARK_LASTS_MS = 60 * 60 * 1000;

const OF_RUN = "select depth, by_autopilot from work where id = ? and target = ?";
const IN_HAND = `select depth, by_autopilot or max(by_autopilot and started_at > ?) over () as by_autopilot from work
  where state = 'running' and target = ? order by started_at desc, seq desc limit 1`;
const MARKED = "select 1 from autopilot_marks where agent = ? and at > ?";

/**
 * What the caller is working on: its run's item. Outside a run it is as deep as the item that it started last and has
 * not completed, and marked if that or another recent one is or, unless it starts `afresh`, if its last work was.
 */
export function lineageOf({ runtime: { store }, actor }: Context, { afresh = false } = {}): Lineage {
  if (actor.role !== "agent") return NO_LINEAGE;
  const recently = new Date(Date.now() - MARK_LASTS_MS).toISOString();
  const ofRun = actor.work && store.statement(OF_RUN).get([actor.work, actor.agent]);
  const { depth, by_autopilot } = (ofRun ||
    store.statement(IN_HAND).get([recently, actor.agent]) ||
    NO_LINEAGE) as Lineage;
  const marked = !ofRun && !afresh && store.statement(MARKED).get([actor.agent, recently]);
  return { depth, by_autopilot: marked ? 1 : by_autopilot, delegation_id: actor.grant ?? null };
}

/** Notes an inbox item or a board task that an agent is at, so that what it does next carries the same mark. */
export async function noteLastWork(db: Db, agent: string, { by_autopilot }: Lineage): Promise<void> {
  if (by_autopilot) await db.replaceInto("autopilot_marks").values({ agent, at: new Date().toISOString() }).execute();
  else await db.deleteFrom("autopilot_marks").where("agent", "=", agent).execute();
}

export function copyLineage({ depth, by_autopilot, delegation_id }: Lineage): Lineage {
  return { depth, by_autopilot, delegation_id };
}
