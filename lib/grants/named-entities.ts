import type { Entity } from "./entity";
import type { Policy } from "./parse-policies";

/** The ids of one type that a policy names, in its head or its conditions. */
export function idsNamedBy({ json }: Policy, type: string): string[] {
  const ids = new Set<string>();
  JSON.stringify(json, (_, value: Partial<Entity> | null) => {
    if (value?.type === type && typeof value.id === "string") ids.add(value.id);
    return value;
  });
  return [...ids];
}
