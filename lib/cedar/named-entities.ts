import type { PolicyJson } from "@cedar-policy/cedar-wasm/nodejs";
import type { Entity } from "./entity";

/** The ids of one type that a policy names, in its head or its conditions. */
export function idsNamedBy({ json }: { json: PolicyJson }, type: string): string[] {
  const ids = new Set<string>();
  JSON.stringify(json, (_, value: Partial<Entity> | null) => {
    if (value?.type === type && typeof value.id === "string") ids.add(value.id);
    return value;
  });
  return [...ids];
}
