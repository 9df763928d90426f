import type { Actor } from "../actor";

/** The grant that the asker's run is bound to, if it is an agent in such a run. */
export function runGrantOf(actor: Actor): string | undefined {
  return ("grant" in actor && (actor.grant as string | undefined)) || undefined;
}
