import { sql, type RawBuilder, type Selectable } from "kysely";
import type { Chain, Grant } from "@/lib/grants/grant";
import type { Db, Store } from "./store";
import type { Tables } from "./tables";

declare module "./tables" {
  interface Tables {
    grants: {
      id: string;
      parent: string | null;
      delegator: string;
      delegate: string;
      /** JSON: actions, resource_scope, not_before and stages. */
      terms: string;
      expires: string;
      /** 1 if Orgate made it, for work passed on from a run under its parent. */
      inherited: number;
      created_at: string;
      created_by: string;
      revoked_at: string | null;
      revoked_by: string | null;
    };
  }
}

export type GrantRow = Selectable<Tables["grants"]>;
type Terms = Pick<Grant, "actions" | "resource_scope" | "not_before" | "stages">;

export function termsOf({ actions, resource_scope, not_before, stages }: Grant): string {
  return JSON.stringify({ actions, resource_scope, not_before, stages } satisfies Terms);
}

export function grantOf(row: Omit<GrantRow, "inherited" | "created_at" | "created_by" | "revoked_by">): Grant {
  const { id, delegator, delegate, expires, parent, revoked_at } = row;
  return { delegation_id: id, delegator, delegate, ...(JSON.parse(row.terms) as Terms), expires, parent, revoked_at };
}

// One column, because the driver charges for each that it returns.
const SELECT_GRANT = `select json_insert(terms, '$.delegation_id', id, '$.delegator', delegator, '$.delegate', delegate,
  '$.expires', expires, '$.parent', parent, '$.revoked_at', revoked_at) as json from grants where id = ?`;

/** Read afresh for every decision, so that a revocation by any process holds at once. */
export function readChain(store: Store, delegationId: string): Chain {
  const chain: Grant[] = [];
  for (let id: string | null = delegationId; id !== null; id = chain.at(-1)!.parent) {
    const row = store.statement(SELECT_GRANT).get([id]) as { json: string } | undefined;
    if (!row) return [];
    chain.push(JSON.parse(row.json) as Grant);
  }
  return chain;
}

/** False if the id is taken. */
export async function insertGrant(db: Db, grant: Grant, created_by: string, inherited: boolean): Promise<boolean> {
  const { delegation_id: id, parent, delegator, delegate, expires } = grant;
  const made = { created_at: new Date().toISOString(), created_by, inherited: Number(inherited) };
  const { numInsertedOrUpdatedRows } = await db
    .insertInto("grants")
    .values({ id, parent, delegator, delegate, expires, terms: termsOf(grant), ...made })
    .onConflict((conflict) => conflict.doNothing())
    .executeTakeFirstOrThrow();
  return numInsertedOrUpdatedRows === 1n;
}

/** Neither revoked nor expired, as a condition that the indexes of live grants serve. */
export function isLive(at: string): RawBuilder<boolean> {
  return sql`(revoked_at is null and expires > ${at})`;
}

/** A subquery for the ids that `chosen` selects, and those of the live grants below them. None outlives its parent. */
export function withLiveSubGrants(chosen: RawBuilder<unknown>, at: string): RawBuilder<string> {
  return sql`(with recursive below (id) as (
    ${chosen} union select grants.id from below cross join grants on grants.parent = below.id where +${isLive(at)}
  ) select id from below)`;
}

/** Revokes a grant, or all of an agent's, with everything below. Gives the ids of those that had not ended yet. */
export async function revokeGrants(
  db: Db,
  which: { id: string } | { agent: string },
  at: string,
  by: string,
): Promise<string[]> {
  const liveWith = (party: string, agent: string): RawBuilder<unknown> =>
    sql`select id from grants where ${sql.ref(party)} = ${agent} and ${isLive(at)}`;
  const chosen =
    "id" in which
      ? sql`select ${which.id}`
      : sql`${liveWith("delegator", which.agent)} union ${liveWith("delegate", which.agent)}`;
  const rows = await db
    .updateTable("grants")
    .set({ revoked_at: at, revoked_by: by })
    .where("id", "in", withLiveSubGrants(chosen, at))
    .where(isLive(at))
    .returning("id")
    .execute();
  return rows.map(({ id }) => id);
}
