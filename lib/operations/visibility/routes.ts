import type { Route } from "@/lib/home/audit-tally";
import type { Snapshot } from "@/lib/home/snapshot";
import { A2A_CLIENT, isSystemSender } from "@/lib/policy/ids";
import { boundAgent, type Actor } from "../actor";
import { sightOf } from "./agents";

/** A manager sees a route only if they see both of its ends. */
export function routeSight(actor: Actor, snapshot: Snapshot): (route: Route) => boolean {
  if (boundAgent(actor) === undefined) return () => true;
  const visible = new Set(snapshot.ids().filter(sightOf(actor, snapshot.forLists())));
  return ({ sender, target }) =>
    visible.has(target) && (visible.has(sender) || isSystemSender(sender) || sender === A2A_CLIENT);
}
