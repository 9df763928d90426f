import type { Instance } from "@/lib/core/instance";
import { Tally } from "./tally";

const tallies = new WeakMap<Instance, Tally>();

/** The process's one tally of recent delegations and denials, which the overview, replay and the pair review share. */
export function tallyOf(instance: Instance): Tally {
  if (!tallies.has(instance)) tallies.set(instance, new Tally(instance));
  return tallies.get(instance)!;
}
