import { lazy } from "@/lib/common/collections";
import { boundAgent, type Actor } from "@/lib/core/actor";
import { refusals } from "@/lib/core/refusals";
import type { Agent, Snapshot } from "@/lib/home/snapshot";
import type { World } from "@/lib/policy/decide";
import { A2A_CLIENT, isSystemSender } from "@/lib/policy/ids";
import { canSee } from "@/lib/policy/visibility";
import type { IdSet } from "./condition";

/** Which agents an actor may know of. For whole lists, pass `snapshot.forLists()`. */
export function agentsVisibleTo(actor: Actor, world: World): (id: string) => boolean {
  const viewer = boundAgent(actor);
  return viewer === undefined ? () => true : (id) => canSee(world, viewer, id);
}

/** The agent, or the same refusal whether it is hidden or missing. */
export function visibleAgent(actor: Actor, snapshot: Snapshot, id: string): Agent {
  const agent = agentsVisibleTo(actor, snapshot)(id) ? snapshot.agent(id) : undefined;
  if (!agent) throw refusals.not_found({ id });
  return agent;
}

/** The same agents, for a condition on rows. */
export function visibleIds(actor: Actor, snapshot: Snapshot): IdSet {
  const all = (): string[] => [...snapshot.ids(), ...snapshot.ephemeralIds()];
  return {
    has: agentsVisibleTo(actor, snapshot),
    list: lazy(() => all().filter(agentsVisibleTo(actor, snapshot.forLists()))),
  };
}

/** A sender that is no agent, so that its name gives nobody away. */
export function isPublicSender(id: string): boolean {
  return isSystemSender(id) || id === A2A_CLIENT;
}
