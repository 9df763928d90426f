import { operation, type Context } from "@/lib/core/operation";
import { refusals } from "@/lib/core/refusals";
import { grantRefusals } from "@/lib/gate/grant-refusals";
import {
  heldChain,
  issueGrant,
  newDelegationId,
  requireReach,
  requireWithinRun,
  runGrantOf,
} from "@/lib/gate/issue-grant";
import type { Chain, Grant } from "@/lib/grants/grant";
import { excessesOf } from "@/lib/grants/subset";
import { isReservedId } from "@/lib/policy/ids";
import { grantInput, readTerms, type GrantInput } from "./grant-input";
import { viewGrant } from "./grant-view";

export const createGrant = operation({
  route: "POST /api/grants",
  summary: "Let one agent do some of what another may do, on one scope, until a set time",
  roles: ["admin", "agent"],
  status: 201,
  input: grantInput,
  async run(context, input) {
    const { actor, instance } = context;
    const { delegator } = input;
    if (actor.role === "agent" && delegator !== actor.agent) throw grantRefusals.not_the_delegator();
    const terms = readTerms(input);
    // A system sender may hand out work, but has no authority to lend.
    if (isReservedId(delegator)) throw refusals.not_found({ id: delegator });
    const snapshot = instance.home.snapshot();
    const delegate = await requireReach(context, snapshot, delegator, input.delegate);

    const above = chainAbove(context, input);
    const [parent] = above;
    const grant: Grant = {
      delegation_id: input.delegation_id ?? newDelegationId(),
      delegator,
      delegate,
      ...terms,
      not_before: terms.not_before ?? parent?.not_before ?? null,
      parent: parent?.delegation_id ?? null,
      revoked_at: null,
    };
    const excesses = parent ? excessesOf(snapshot.org, grant, parent) : [];
    if (excesses.length > 0) throw grantRefusals.exceeds_parent({ excesses });
    await issueGrant(context, grant, above);
    return viewGrant(context, grant.delegation_id);
  },
});

/** Whatever a run under a grant gives is a sub-grant, whether it says so or not. */
function chainAbove(context: Context, { parent, delegator }: GrantInput): Chain {
  const id = parent ?? runGrantOf(context.actor);
  if (id === undefined) return [];
  const chain = heldChain(context, id, delegator);
  requireWithinRun(context, chain);
  return chain;
}
