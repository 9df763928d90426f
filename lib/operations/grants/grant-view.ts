import { statSync } from "node:fs";
import { join } from "node:path";
import type { Instance } from "@/lib/core/instance";
import type { Context } from "@/lib/core/operation";
import { FILES } from "@/lib/files/paths";
import { groundsOf } from "@/lib/gate/authorize-request";
import { whyNothing } from "@/lib/grants/gives-nothing";
import { allActions, openActions, type Grant } from "@/lib/grants/grant";
import type { Verdict } from "@/lib/grants/verdict";
import type { RefusedRequest } from "@/lib/store/grant-usage";
import { readChain } from "@/lib/store/grants";
import { grantsVisibleTo } from "@/lib/visibility";

export type GrantState = "active" | "scheduled" | "suspended" | "expired" | "revoked";

export type GrantView = Grant & {
  state: GrantState;
  /** Why it gives nothing now, if so. */
  cause: string | null;
  /** Its actions that wait for a stage of a grant above it, whatever its own stages say. */
  held_back: string[];
  /** Made by Orgate, for work passed on from a run under its parent. */
  inherited: boolean;
  created_at: string;
  created_by: string;
  /** Empty if the removal of an agent ended it. */
  revoked_by: string | null;
  uses: number;
  refusals: number;
  last_used_at: string | null;
};

const STATES: Partial<Record<Verdict["reason"], GrantState>> = {
  grant_revoked: "revoked",
  grant_expired: "expired",
  not_yet_valid: "scheduled",
};

const HIDDEN_CAUSE = { en: "A grant above this one is not in force.", zh: "上層授權目前沒有效力。" };

export async function viewGrants(context: Context, ids: readonly string[]): Promise<GrantView[]> {
  const { instance, t } = context;
  const [grounds, sees, isProven] = [groundsOf(instance), grantsVisibleTo(context).holds, provenBy(instance)];
  const rows = await instance.db
    .selectFrom("grants")
    .leftJoin("grant_usage", "grant_id", "id")
    .select(["id", "inherited", "created_at", "created_by", "revoked_by", "uses", "refusals", "last_used_at"])
    .where("id", "in", ids)
    .execute();
  const byId = new Map(rows.map(({ id, ...row }) => [id, row]));
  return ids.map((id) => {
    const [chain, row] = [readChain(instance.store, id), byId.get(id)!];
    const lapse = whyNothing(grounds, chain, isProven(row.last_used_at));
    const link = chain.find((grant) => grant.delegation_id === lapse?.grant) ?? chain[0]!;
    return {
      ...chain[0]!,
      ...row,
      state: lapse ? (STATES[lapse.reason] ?? "suspended") : "active",
      cause: lapse ? t(sees(link) ? lapse.text : HIDDEN_CAUSE) : null,
      held_back: allActions(chain[0]!).filter((action) =>
        chain.slice(1).some((above) => !openActions(above).includes(action)),
      ),
      inherited: row.inherited === 1,
      uses: row.uses ?? 0,
      refusals: row.refusals ?? 0,
    };
  });
}

/** Whether a grant that was last used at some time has been used under the present policies. */
export function provenBy({ dir }: Instance): (lastUsedAt: string | null) => boolean {
  const since = statSync(join(dir, FILES.policies), { throwIfNoEntry: false })?.ctimeMs ?? 0;
  return (lastUsedAt) => lastUsedAt !== null && Date.parse(lastUsedAt) > since;
}

export async function viewGrant(context: Context, id: string): Promise<GrantView> {
  return (await viewGrants(context, [id]))[0]!;
}

/** Newest first. The words may name anyone in the chain, so only those who see everything get them. */
export async function recentRefusals(
  { instance, actor, t }: Context,
  id: string,
): Promise<(Omit<RefusedRequest, "text"> & { message: string })[]> {
  if (actor.role !== "admin" && actor.role !== "auditor") return [];
  const row = await instance.db.selectFrom("grant_usage").selectAll().where("grant_id", "=", id).executeTakeFirst();
  const requests = JSON.parse(row?.recent_refusals ?? "[]") as RefusedRequest[];
  return requests.map(({ text, ...request }) => ({ ...request, message: t(text) }));
}
