import { sql } from "kysely";
import * as z from "zod";
import { operation, PEOPLE } from "@/lib/core/operation";
import { paging, readPage } from "@/lib/core/paging";
import { isLive } from "@/lib/store/grants";
import { COUNTED_GRANTS } from "@/lib/store/migrations/lists";
import { grantsVisibleTo, grantsOf, Selection, visibleChain } from "@/lib/visibility";
import { ALWAYS, both, is, unindexed } from "@/lib/visibility/condition";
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
  async run(context, { state, agent, delegator, delegate, ...page }) {
    const { db } = context.instance;
    const named = both(delegator ? is("delegator", delegator) : ALWAYS, delegate ? is("delegate", delegate) : ALWAYS);
    const parties = both(both(named, agent ? grantsOf(agent) : ALWAYS), grantsVisibleTo(context));
    const all = await Selection.of(db, COUNTED_GRANTS, parties);

    // Time ends a grant with no write, so the live ones cannot be kept count of. They have indexes of their own.
    const now = Date.now();
    const isActive = isLive(new Date(now).toISOString());
    const endsSoon = sql<boolean>`expires <= ${new Date(now + EXPIRING_WITHIN_MS).toISOString()}`;
    const live = db.selectFrom("grants").where(isActive).where(parties.toSql());
    const { active, expiring } = await live
      .select([sql<number>`count(*)`.as("active"), sql<number>`count(*) filter (where ${endsSoon})`.as("expiring")])
      .executeTakeFirstOrThrow();

    const rows = db.selectFrom("grants").select(["id", sql<number>`rowid`.as("seq")]);
    const chosen = (state === "expiring" ? live.where(endsSoon) : live).select(sql`rowid`.as("rowid"));
    const { items, next } =
      state === "active" || state === "expiring"
        ? await readPage(rows.where(sql`rowid`, "in", chosen), page)
        : await all.page(rows, page, state === "ended" ? { also: sql`not ${isActive}` } : {});
    const ids = items.map(({ id }) => id);
    return { items: await viewGrants(context, ids), counts: { active, expiring, ended: all.count() - active }, next };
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
      .where(unindexed(grantsVisibleTo(context)))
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
