import type { Home } from "@/lib/home/home";
import { bridgesIn, Forest, TOP, type Flag } from "@/lib/policy/forest";
import { differingFields } from "@/lib/policy/mirror";
import type { Placement } from "@/lib/policy/org";

export type OutlineRow = Placement & {
  id: string;
  display_name: string;
  /** 0 for a root of the drawing. */
  depth: number;
  flags: (Flag | "drift" | "unreadable")[];
};

/** Every agent once, each directly before those below it. It opens no database, since `org show` must start quickly. */
export function outlineOf(home: Home): OutlineRow[] {
  const snapshot = home.snapshot();
  const org = snapshot.requireOrg();
  const forest = new Forest(
    snapshot.ids().map((id) => ({ id, reports_to: org.managerOf(id), registered: org.rows.has(id) })),
    bridgesIn(org, snapshot.ephemeralIds(), (id) => snapshot.has(id)),
  );
  const describe = (id: string, depth: number): OutlineRow => {
    const { value: profile, problem } = snapshot.profile(id);
    const [row, flag] = [org.rows.get(id), forest.flags.get(id)];
    const flags: OutlineRow["flags"] = flag ? [flag] : [];
    if (row && profile && differingFields(row, profile.mirror).length > 0) flags.push("drift");
    if (problem) flags.push("unreadable");
    const display_name = row?.display_name || profile?.display_name || id;
    return { id, display_name, reports_to: org.managerOf(id), department: org.departmentOf(id), depth, flags };
  };

  const rows: OutlineRow[] = [];
  const pending = [{ id: TOP, depth: -1 }];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { id, depth } = next;
    if (id !== TOP) rows.push(describe(id, depth));
    for (const child of forest.childrenOf(id).toReversed()) pending.push({ id: child, depth: depth + 1 });
  }
  return rows;
}
