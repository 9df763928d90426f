import { WINDOW_DAYS, type Tally } from "@/lib/audit/tally";
import { tallyOf } from "@/lib/audit/traffic";
import { handOverForbidsIn } from "@/lib/cedar/hand-over-forbids";
import { isRefusal } from "@/lib/common/refusal";
import type { Context } from "@/lib/core/operation";
import type { Snapshot } from "@/lib/home/snapshot";
import { decide, type Reason } from "@/lib/policy/decide";
import { databaseFault } from "@/lib/store/store";
import { routesVisibleTo } from "@/lib/visibility";
import type { Effects } from "./effects";
import type { Outcome } from "./outcome";

const FLIPS_LISTED = 50;

/** `count` is how often it really happened, and `reason` is what the decision would be after the change. */
type Flip = { sender: string; target: string; count: number; reason: Reason };

export type Flips = {
  count: number;
  route_count: number;
  /** The busiest of `route_count`. */
  routes: Flip[];
};

export type Replay =
  | {
      days: number;
      /** How many delegations and denials were replayed. */
      replayed: number;
      /** Delegations that went through, and would now be denied. */
      would_deny: Flips;
      /** Denials that would now go through. */
      would_allow: Flips;
    }
  | { /** Why the logs could not be read. */ problem: string };

type Replayed = { snapshot: Snapshot; outcome: Outcome; effects: Effects };

/** What a change would have done to the real traffic of the last 30 days. Null if it changes no decision. */
export async function replayOf(context: Context, change: Replayed): Promise<Replay | null> {
  const { snapshot, outcome, effects } = change;
  // The impact counts pairs of agents, and so misses what system senders and A2A callers gain or lose.
  const changesTrust = outcome.rules.a2aTrusted !== snapshot.rules.a2aTrusted;
  const changesForbids = effects.affectsRoutes && effects.states().before.policies !== effects.states().after.policies;
  const { gained, lost, on_resuming: later } = effects.impact;
  if (gained + lost + later.gained + later.lost + outcome.removed.length === 0 && !changesTrust && !changesForbids)
    return null;
  try {
    return await tallyOf(context.instance).read((tally) => replay(context, change, tally));
  } catch (error) {
    // A log that cannot be read must not hold up a change.
    const refusal = isRefusal(error) ? error : databaseFault(error);
    if (refusal) return { problem: context.t(refusal.text) };
    throw error;
  }
}

async function replay({ actor }: Context, { snapshot, effects }: Replayed, tally: Tally): Promise<Replay> {
  const { worlds } = effects;
  const mayFlip = flipsIn(effects);
  const [denied, allowed]: [Flip[], Flip[]] = [[], []];
  let replayed = 0;
  for (const route of await tally.routes(routesVisibleTo(actor, snapshot))) {
    const { sender, target } = route;
    if (!target) continue;
    replayed += route.allowed + route.denied;
    if (!mayFlip(sender, target)) continue;
    const then = decide(worlds().after, sender, target);
    const count = then.allowed ? route.denied : route.allowed;
    if (count > 0 && decide(worlds().before, sender, target).allowed !== then.allowed)
      (then.allowed ? allowed : denied).push({ sender, target, count, reason: then.reason });
  }
  return { days: WINDOW_DAYS, replayed, would_deny: summarize(denied), would_allow: summarize(allowed) };
}

/** Between two agents, the impact has the answer already, unless it left some forbid out. */
function flipsIn(effects: Effects): (sender: string, target: string) => boolean {
  const sets = Object.values(effects.states()).map(({ policies }) => policies.forbidding());
  if (sets.some((set) => set && handOverForbidsIn(set).some(({ countable }) => !countable))) return () => true;
  const { before, after } = effects.reach();
  return (sender, target) => {
    const [from, to] = [before.numbering.of(sender), before.numbering.of(target)];
    return from < 0 || to < 0 || before.allows(from, to) !== after.allows(from, to);
  };
}

function summarize(flips: Flip[]): Flips {
  return {
    count: flips.reduce((sum, { count }) => sum + count, 0),
    route_count: flips.length,
    routes: flips.sort((first, second) => second.count - first.count).slice(0, FLIPS_LISTED),
  };
}
