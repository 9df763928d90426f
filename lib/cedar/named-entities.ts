import type { PolicyJson } from "@cedar-policy/cedar-wasm/nodejs";
import type { Entity } from "./entity";

/** The entities that some part of a policy's JSON names. */
export function entitiesNamedBy(part: unknown): Entity[] {
  if (typeof part !== "object" || part === null) return [];
  const { type, id } = part as Partial<Entity>;
  return typeof type === "string" && typeof id === "string"
    ? [{ type, id }]
    : Object.values(part).flatMap(entitiesNamedBy);
}

/** The ids of one type that a policy names, in its head or its conditions. */
export function idsNamedBy({ json }: { json: PolicyJson }, type: string): string[] {
  return [...new Set(entitiesNamedBy(json).flatMap((entity) => (entity.type === type ? entity.id : [])))];
}

export function idsNamedByAny(policies: readonly { json: PolicyJson }[], type: string): string[] {
  return policies.flatMap((policy) => idsNamedBy(policy, type));
}
