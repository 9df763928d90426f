import type { Snapshot } from "@/lib/home/snapshot";
import { differingFields } from "@/lib/policy/mirror";
import type { Placement } from "@/lib/policy/org";

/** What an agent's own file claims about its placement, if org.toml says otherwise or says nothing. */
export function driftOf(snapshot: Snapshot, id: string): Placement | null {
  const mirror = snapshot.profile(id).value?.mirror;
  if (!mirror || !snapshot.org) return null;
  const row = snapshot.org.rows.get(id);
  return row && differingFields(row, mirror).length === 0 ? null : mirror;
}
