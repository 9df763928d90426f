import { decide, type World } from "./decide";

/** An agent sees itself, its subtree, its ancestors, its pair partners, and anyone else it may delegate to. */
export function canSee(world: World, viewer: string, id: string): boolean {
  const { org, rules } = world;
  const related =
    id === viewer ||
    rules.partnersOf(viewer).has(id) ||
    (org !== null && (org.above(id).includes(viewer) || org.above(viewer).includes(id)));
  if (related) return world.standingOf(id) !== "missing";
  const decision = decide(world, viewer, id);
  return decision.allowed && decision.target === id;
}
