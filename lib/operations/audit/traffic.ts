import { Tally, type Route } from "@/lib/home/audit-tally";
import type { Snapshot } from "@/lib/home/snapshot";
import { A2A_CLIENT, isSystemSender } from "@/lib/policy/ids";
import { boundAgent, type Actor } from "../actor";
import type { Runtime } from "../runtime";
import { sightOf } from "../sight";

const tallies = new WeakMap<Runtime, Tally>();

/** The process's one tally of recent delegations and denials, which the overview, replay and the pair review share. */
export function tallyOf(runtime: Runtime): Tally {
  if (!tallies.has(runtime)) tallies.set(runtime, new Tally(runtime.dir));
  return tallies.get(runtime)!;
}

/** A manager sees a route only if they see both of its ends. */
export function routeSight(actor: Actor, snapshot: Snapshot): (route: Route) => boolean {
  if (boundAgent(actor) === undefined) return () => true;
  const visible = new Set(snapshot.ids().filter(sightOf(actor, snapshot.forLists())));
  return ({ sender, target }) =>
    visible.has(target) && (visible.has(sender) || isSystemSender(sender) || sender === A2A_CLIENT);
}
