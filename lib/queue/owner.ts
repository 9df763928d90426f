import type { Context } from "@/lib/core/operation";
import type { Owner } from "@/lib/store/work";

/** Who to record as the maker of what this caller makes. An agent is its sender already. */
export function ownerOf({ actor }: Context): Owner {
  return actor.role === "agent" ? { owner: null, owner_name: null } : { owner: actor.id, owner_name: actor.name };
}
