import type { Lineage } from "@/lib/store/work";
import type { Context } from "../operation";

export const NO_LINEAGE: Lineage = { depth: 0, by_autopilot: 0, delegation_id: null };

const BY_RUN = "select depth, by_autopilot from work where id = ? and target = ?";
const BY_LATEST = `select depth, by_autopilot from work where state = 'running' and target = ?
  order by started_at desc, seq desc limit 1`;

/** What the caller is working on: its run's item, or else the item that it started last and has not completed. */
export function lineageOf({ runtime, actor }: Context): Lineage {
  if (actor.role !== "agent") return NO_LINEAGE;
  const ownRun = actor.work && runtime.store.statement(BY_RUN).get([actor.work, actor.agent]);
  const row = (ownRun || runtime.store.statement(BY_LATEST).get([actor.agent]) || NO_LINEAGE) as Lineage;
  return { depth: row.depth, by_autopilot: row.by_autopilot, delegation_id: actor.grant ?? null };
}

export function copyLineage({ depth, by_autopilot, delegation_id }: Lineage): Lineage {
  return { depth, by_autopilot, delegation_id };
}
