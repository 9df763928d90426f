import { isRelated, resolveTarget, type World } from "./decide";

/** An agent sees itself, its subtree, its ancestors, its pair partners, and anyone else that the policy relates it to. */
export function canSee(world: World, viewer: string, id: string): boolean {
  const { org, rules } = world;
  const related =
    id === viewer ||
    rules.partnersOf(viewer).has(id) ||
    (org !== null && (org.isAbove(viewer, id) || org.isAbove(id, viewer)));
  return related ? world.standingOf(id) !== "missing" : isRelated(world, viewer, id);
}

/** The id that an agent means. `default` stays as typed if the main agent is hidden, so that no reply names it. */
export function meantBy(world: World, viewer: string, typed: string): string {
  const id = resolveTarget(world, typed);
  return id === typed.trim() || canSee(world, viewer, id) ? id : typed.trim();
}
