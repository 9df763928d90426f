import type { Runtime } from "@/lib/core/instance";
import { Tally } from "./tally";

const tallies = new WeakMap<Runtime, Tally>();

/** The process's one tally of recent delegations and denials, which the overview, replay and the pair review share. */
export function tallyOf(runtime: Runtime): Tally {
  if (!tallies.has(runtime)) tallies.set(runtime, new Tally(runtime.dir));
  return tallies.get(runtime)!;
}
