import type { RouteEnds } from "@/lib/audit/tally";
import { boundAgent, type Actor } from "@/lib/core/actor";
import type { Snapshot } from "@/lib/home/snapshot";
import { isPublicSender, visibleIds } from "./agents";

/** A manager sees a route only if they see both of its ends. Undefined for those who see every route. */
export function routesVisibleTo(actor: Actor, snapshot: Snapshot): RouteEnds | undefined {
  if (boundAgent(actor) === undefined) return undefined;
  const targets = visibleIds(actor, snapshot).list();
  const visible = new Set(targets);
  return { targets, seesSender: (id) => visible.has(id) || isPublicSender(id) };
}
