import type { Agent, Snapshot } from "@/lib/home/snapshot";
import type { World } from "@/lib/policy/decide";
import { canSee } from "@/lib/policy/visibility";
import { boundAgent, type Actor } from "../actor";
import { refusals } from "../refusals";

/** Which agents an actor may know of. For whole lists, pass `snapshot.forLists()`. */
export function sightOf(actor: Actor, world: World): (id: string) => boolean {
  const viewer = boundAgent(actor);
  return viewer === undefined ? () => true : (id) => canSee(world, viewer, id);
}

/** The agent, or the same refusal whether it is hidden or missing. */
export function visibleAgent(actor: Actor, snapshot: Snapshot, id: string): Agent {
  const agent = sightOf(actor, snapshot)(id) ? snapshot.agent(id) : undefined;
  if (!agent) throw refusals.not_found({ id });
  return agent;
}
