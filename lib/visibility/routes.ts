import type { RouteCount } from "@/lib/audit/tally";
import { boundAgent, type Actor } from "@/lib/core/actor";
import type { Snapshot } from "@/lib/home/snapshot";
import { isPublicSender, visibleIds } from "./agents";

/** A manager sees a route only if they see both of its ends. */
export function routesVisibleTo(actor: Actor, snapshot: Snapshot): (route: RouteCount) => boolean {
  if (boundAgent(actor) === undefined) return () => true;
  const visible = new Set(visibleIds(actor, snapshot).list());
  return ({ sender, target }) => visible.has(target) && (visible.has(sender) || isPublicSender(sender));
}
