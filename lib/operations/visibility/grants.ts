import { sql, type RawBuilder } from "kysely";
import type { Chain, Grant } from "@/lib/grants/grant";
import { readChain } from "@/lib/store/grants";
import type { Context } from "../operation";
import { refusals } from "../refusals";
import { sightOf } from "./agents";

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

export function involves(agent: string): RawBuilder<boolean> {
  return sql`(delegator = ${agent} or delegate = ${agent})`;
}

/** `grantSight`, as a condition on rows. */
export function inSight({ actor, runtime }: Context): RawBuilder<boolean> {
  if (actor.role === "agent") return involves(actor.agent);
  if (actor.role !== "manager") return sql`true`;
  const snapshot = runtime.home.snapshot();
  const ids = JSON.stringify(snapshot.ids().filter(sightOf(actor, snapshot.forLists())));
  const seen = sql`(select value from json_each(${ids}))`;
  return sql`(delegator in ${seen} and +delegate in ${seen})`;
}
