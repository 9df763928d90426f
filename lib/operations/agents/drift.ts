import type { Snapshot } from "@/lib/home/snapshot";
import { managerId, type Placement } from "@/lib/policy/org";

/** What an agent's own file claims about its placement, if org.toml says otherwise or says nothing. */
export function driftOf(snapshot: Snapshot, id: string): Placement | null {
  const mirror = snapshot.profile(id).value?.mirror;
  if (!mirror || !snapshot.org) return null;
  const row = snapshot.org.rows.get(id);
  const agrees =
    row && managerId(row.reports_to) === managerId(mirror.reports_to) && row.department === mirror.department;
  return agrees ? null : mirror;
}
