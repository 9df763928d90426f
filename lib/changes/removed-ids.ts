import type { Instance } from "@/lib/core/instance";
import { trashById } from "@/lib/home/trash";

/** The ids of agents that were removed, by Orgate or by DuDuClaw, or that disappeared. Old references to one may still be around. */
export async function removedIds({ db, dir, home }: Instance): Promise<Set<string>> {
  const recorded = await db.selectFrom("removed_agents").select("id").execute();
  return new Set([...recorded.map(({ id }) => id), ...trashById(dir).keys(), ...home.snapshot().seen.suspended.keys()]);
}
