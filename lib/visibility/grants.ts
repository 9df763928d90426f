import type { Context } from "@/lib/core/operation";
import { refusals } from "@/lib/core/refusals";
import type { Chain } from "@/lib/grants/grant";
import { readChain } from "@/lib/store/grants";
import { visibleIds } from "./agents";
import { ALWAYS, among, both, either, is, type Condition } from "./condition";

type GrantCondition = Condition<"delegator" | "delegate">;

/** The grants that an agent gave or holds. */
export function grantsOf(agent: string): GrantCondition {
  return either(is("delegator", agent), is("delegate", agent));
}

/** An agent knows of its own grants, and a manager of those between two visible agents. */
export function grantsVisibleTo({ actor, instance }: Context): GrantCondition {
  if (actor.role === "agent") return grantsOf(actor.agent);
  if (actor.role !== "manager") return ALWAYS;
  const visible = visibleIds(actor, instance.home.snapshot());
  return both(among("delegator", visible), among("delegate", visible));
}

/** A grant's chain, or the same refusal whether it is hidden or missing. */
export function visibleChain(context: Context, id: string): Chain {
  const chain = readChain(context.instance.store, id);
  if (!chain[0] || !grantsVisibleTo(context).holds(chain[0])) throw refusals.not_found({ id });
  return chain;
}
