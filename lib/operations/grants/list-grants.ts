import { sql, type RawBuilder } from "kysely";
import * as z from "zod";
import { operation, PEOPLE } from "@/lib/core/operation";
import { paging } from "@/lib/core/paging";
import { grantsVisibleTo, grantsOf, visibleChain } from "@/lib/visibility";
import { recentRefusals, viewGrant, viewGrants } from "./grant-view";

const READERS = [...PEOPLE, "agent"] as const;
const EXPIRING_WITHIN_MS = 24 * 60 * 60 * 1000;
const SUB_GRANTS_SHOWN = 50;

export const listGrants = operation({
  route: "GET /api/grants",
  summary: "Grants, newest first. `active` ones have neither expired nor been revoked; `expiring` ones do within a day",
  roles: READERS,
  input: z.strictObject({
    state: z.enum(["active", "expiring", "ended", "all"]).default("all"),
    /** Either party. */
    agent: z.string().optional(),
    delegator: z.string().optional(),
    delegate: z.string().optional(),
    ...paging,
  }),
  async run(context, { state, agent, delegator, delegate, limit, before }) {
    let matching = context.instance.db.selectFrom("grants").where(grantsVisibleTo(context).toSql());
    if (agent) matching = matching.where(grantsOf(agent).toSql());
    if (delegator) matching = matching.where("delegator", "=", delegator);
    if (delegate) matching = matching.where("delegate", "=", delegate);

    const now = Date.now();
    const active = sql<boolean>`(revoked_at is null and expires > ${new Date(now).toISOString()})`;
    const expiring = sql<boolean>`(${active} and expires <= ${new Date(now + EXPIRING_WITHIN_MS).toISOString()})`;
    const states = { active, expiring, ended: sql<boolean>`not ${active}`, all: sql<boolean>`true` };
    const countOf = (name: keyof typeof states): RawBuilder<number> => sql`count(*) filter (where ${states[name]})`;
    const counts = await matching
      .select([countOf("active").as("active"), countOf("expiring").as("expiring"), countOf("ended").as("ended")])
      .executeTakeFirstOrThrow();

    const rows = await matching
      .select(["id", sql<number>`rowid`.as("position")])
      .where(states[state])
      .where(sql`rowid`, "<", before ?? Number.MAX_SAFE_INTEGER)
      .orderBy("position", "desc")
      .limit(limit + 1)
      .execute();
    const ids = rows.slice(0, limit).map(({ id }) => id);
    return { items: await viewGrants(context, ids), counts, next: rows[limit] ? rows[limit - 1]!.position : null };
  },
});

export const getGrant = operation({
  route: "GET /api/grants/{id}",
  summary: "A grant with the chain above it, its sub-grants and its latest refusals",
  roles: READERS,
  input: z.strictObject({ id: z.string() }),
  async run(context, { id }) {
    const above = visibleChain(context, id).slice(1).reverse();
    const visible = above.filter(grantsVisibleTo(context).holds).map((grant) => grant.delegation_id);
    const children = await context.instance.db
      .selectFrom("grants")
      .select("id")
      .where("parent", "=", id)
      .where(grantsVisibleTo(context).toSql())
      .orderBy(sql`rowid`, "desc")
      .limit(SUB_GRANTS_SHOWN)
      .execute();
    return {
      ...(await viewGrant(context, id)),
      /** From the first delegator down. */
      above: await viewGrants(context, visible),
      hidden_above: above.length - visible.length,
      sub_grants: await viewGrants(
        context,
        children.map((child) => child.id),
      ),
      recent_refusals: await recentRefusals(context, id),
    };
  },
});
