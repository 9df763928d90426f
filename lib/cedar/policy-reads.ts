import type { PolicyJson } from "@cedar-policy/cedar-wasm/nodejs";
import { idsNamedBy } from "./named-entities";

// What a policy looks at, read from Cedar's JSON form of it.

export type Reads = {
  /** The parts of a request of which it could need more than the name. */
  reads: Record<"context" | "principal" | "resource", boolean>;
  /** Set if all that it can learn of the principal, besides its name, is whether it is in one of these. */
  onlyDepartments?: string[];
  /** It gives the same result for every holder of a chain. */
  ignoresAsker: boolean;
};

/** The only operators that look inside an entity, which is their left operand. */
const READS_ATTRIBUTE = [".", "has", "getTag", "hasTag"];
const LOOKS_INSIDE = ["in", ...READS_ATTRIBUTE];

export function readsOf(json: PolicyJson): Reads {
  const { principal, resource, conditions } = json;
  const nodes = objectsIn(conditions);
  const mentions = (name: string): boolean => nodes.some((node) => node.Var === name);
  const opened = nodes
    // `x is T in y` keeps its `in` beside its left operand.
    .flatMap((node) => ("left" in node && "in" in node ? node : LOOKS_INSIDE.map((operator) => node[operator])))
    .flatMap((operands) => (operands as { left?: { Var?: string } } | undefined)?.left ?? [])
    .map((left) => left.Var);
  // Anything but a plain variable, such as `resource.owner`, could turn out to be either entity.
  const opensAny = opened.some((name) => name === undefined || name === "action");
  const opens = (name: string, head: { op: string }): boolean =>
    opensAny || opened.includes(name) || head.op === "in" || head.op === "is";
  const readsAttribute = nodes.some((node) => READS_ATTRIBUTE.some((operator) => operator in node));
  const namesAllItTests = !readsAttribute && !mentions("resource") && !mentions("context");
  return {
    onlyDepartments: namesAllItTests ? idsNamedBy({ json }, "Department") : undefined,
    reads: {
      context: mentions("context"),
      principal: opens("principal", principal),
      resource: opens("resource", resource),
    },
    ignoresAsker: principal.op === "All" && !opensAny && !mentions("principal") && !mentions("context"),
  };
}

function objectsIn(value: unknown): Record<string, unknown>[] {
  if (typeof value !== "object" || value === null) return [];
  return [value as Record<string, unknown>, ...Object.values(value).flatMap(objectsIn)];
}
