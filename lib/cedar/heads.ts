import type { EntityUidJson, PolicyJson } from "@cedar-policy/cedar-wasm/nodejs";
import { isWithin, type Entity } from "./entity";

// The head of a policy is the part in brackets, which names its principal, action and resource.

type Constraint = PolicyJson["principal"] | PolicyJson["resource"];

/** A thing, with all that it is in. */
export type Placed = Entity & { containers: readonly Entity[] };

/** The actions that a head names, or undefined if it is about all. */
export function actionsOf({ action }: PolicyJson): string[] | undefined {
  if (action.op === "All") return undefined;
  return ("entities" in action ? action.entities : "entity" in action ? [action.entity] : []).map(
    (uid) => plain(uid).id,
  );
}

/** The entity that a principal or a resource must be, or be in. */
export function entityOf(constraint: Constraint): Entity | undefined {
  const named = constraint.op === "is" ? constraint.in : constraint;
  return named && "entity" in named ? plain(named.entity) : undefined;
}

/** False only if the constraint rules the thing out, so that Cedar would skip the policy too. */
export function mayMatch(constraint: Constraint, thing: Placed): boolean {
  if (constraint.op === "is" && constraint.entity_type !== thing.type) return false;
  const named = entityOf(constraint);
  return named === undefined || isWithin(named, thing, thing.containers);
}

function plain(uid: EntityUidJson): Entity {
  return "__entity" in uid ? uid.__entity : uid;
}
