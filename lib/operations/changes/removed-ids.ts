import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { FILES } from "@/lib/home/paths";
import type { Runtime } from "../runtime";

/** Where a removed agent's folder is kept. DuDuClaw names its own the same way: the id, then `_` and a time. */
export function trashName(id: string): string {
  return `${id}_${new Date().toISOString().replaceAll(/\D/g, "")}`;
}

/** The ids of agents that were removed, by Orgate or by DuDuClaw. Old references to one may still be around. */
export async function removedIds({ db, dir }: Runtime): Promise<Set<string>> {
  const recorded = await db.selectFrom("removed_agents").select("id").execute();
  const trash = join(dir, FILES.trash);
  const trashed = existsSync(trash) ? readdirSync(trash).map((name) => name.replace(/_\d[\dT_-]*Z?$/, "")) : [];
  return new Set([...recorded.map(({ id }) => id), ...trashed]);
}
