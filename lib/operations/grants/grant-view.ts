import type { Chain, Grant } from "@/lib/grants/grant";
import { lapseOf } from "@/lib/grants/lapse";
import type { Reason } from "@/lib/grants/verdict";
import type { RefusedRequest } from "@/lib/store/grant-usage";
import { readChain } from "@/lib/store/grants";
import type { Context } from "../operation";
import { refusals } from "../refusals";
import { sightOf } from "../sight";

export type GrantState = "active" | "scheduled" | "suspended" | "expired" | "revoked";

export type GrantView = Grant & {
  state: GrantState;
  /** Why it gives nothing now, if so. */
  cause: string | null;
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

const STATES: Partial<Record<Reason, GrantState>> = {
  grant_revoked: "revoked",
  grant_expired: "expired",
  not_yet_valid: "scheduled",
};

/** An agent knows of the grants that it gave or holds, and a manager of those between agents in sight. */
export function grantSight({ actor, runtime }: Context): (grant: Pick<Grant, "delegator" | "delegate">) => boolean {
  if (actor.role === "agent") return ({ delegator, delegate }) => delegator === actor.agent || delegate === actor.agent;
  const sees = sightOf(actor, runtime.home.snapshot());
  return ({ delegator, delegate }) => sees(delegator) && sees(delegate);
}

/** A grant's chain, or the same refusal whether it is hidden or missing. */
export function visibleChain(context: Context, id: string): Chain {
  const chain = readChain(context.runtime.store, id);
  if (!chain[0] || !grantSight(context)(chain[0])) throw refusals.not_found({ id });
  return chain;
}

const HIDDEN_CAUSE = { en: "A grant above this one is not in force.", zh: "上層授權目前沒有效力。" };

export async function viewGrants(context: Context, ids: readonly string[]): Promise<GrantView[]> {
  const { runtime, t } = context;
  const [snapshot, now, sees] = [runtime.home.snapshot(), new Date().toISOString(), grantSight(context)];
  const rows = await runtime.db
    .selectFrom("grants")
    .leftJoin("grant_usage", "grant_id", "id")
    .select(["id", "inherited", "created_at", "created_by", "revoked_by", "uses", "refusals", "last_used_at"])
    .where("id", "in", ids)
    .execute();
  const byId = new Map(rows.map(({ id, ...row }) => [id, row]));
  return ids.map((id) => {
    const [chain, row] = [readChain(runtime.store, id), byId.get(id)!];
    const lapse = lapseOf(snapshot, chain, now);
    const link = chain.find((grant) => grant.delegation_id === lapse?.grant);
    return {
      ...chain[0]!,
      ...row,
      state: lapse ? (STATES[lapse.reason] ?? "suspended") : "active",
      cause: lapse && link ? t(sees(link) ? lapse.text : HIDDEN_CAUSE) : null,
      inherited: row.inherited === 1,
      uses: row.uses ?? 0,
      refusals: row.refusals ?? 0,
    };
  });
}

export async function viewGrant(context: Context, id: string): Promise<GrantView> {
  return (await viewGrants(context, [id]))[0]!;
}

/** Newest first. The words may name anyone in the chain, so only those who see everything get them. */
export async function recentRefusals(
  { runtime, actor, t }: Context,
  id: string,
): Promise<(Omit<RefusedRequest, "text"> & { message: string })[]> {
  if (actor.role !== "admin" && actor.role !== "auditor") return [];
  const row = await runtime.db.selectFrom("grant_usage").selectAll().where("grant_id", "=", id).executeTakeFirst();
  const requests = JSON.parse(row?.recent_refusals ?? "[]") as RefusedRequest[];
  return requests.map(({ text, ...request }) => ({ ...request, message: t(text) }));
}
