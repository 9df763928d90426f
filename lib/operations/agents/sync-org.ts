import * as z from "zod";
import { changeOperation } from "@/lib/changes/change-operation";
import { LIMITS } from "@/lib/common/limits";
import { ADMINS } from "@/lib/core/operation";
import { refusals } from "@/lib/core/refusals";
import { orThrow } from "@/lib/files/watched";
import { requireStarted } from "@/lib/home/never-started";
import type { Snapshot } from "@/lib/home/snapshot";
import { UNPLACED, type Placement } from "@/lib/policy/org";
import { adoptMirror } from "./adopt-agent";
import { Draft } from "./draft";
import { driftOf } from "./drift";

/** An agent whose own file and org.toml disagree. `row` is null if org.toml does not list it. */
export type Difference = { id: string; row: Placement | null; mirror: Placement };

/** Among everyone, an unreadable agent.toml is passed over. For an agent that was asked for, it is refused. */
export function differencesIn(snapshot: Snapshot, ids?: readonly string[]): Difference[] {
  const { rows } = snapshot.requireOrg();
  for (const id of ids ?? []) {
    if (!snapshot.has(id)) throw refusals.not_found({ id });
    orThrow(snapshot.profile(id));
  }
  return [...new Set(ids ?? snapshot.ids())].flatMap((id) => {
    const row = rows.get(id);
    const mirror = driftOf(snapshot, id) ?? (row || snapshot.profile(id).problem ? null : UNPLACED);
    return mirror ? { id, row: row ? { reports_to: row.reports_to, department: row.department } : null, mirror } : [];
  });
}

export const syncOrg = changeOperation({
  route: "POST /api/org/sync",
  summary: "Settle the differences between org.toml and the agents' own files, in favour of either",
  roles: ADMINS,
  input: {
    keep: z.enum(["mirror", "org"]),
    ids: z.array(z.string()).min(1).max(LIMITS.agents).optional(),
    only: z.enum(["drift", "unregistered"]).optional(),
  },
  plan(_, snapshot, { keep, ids, only }) {
    requireStarted(snapshot);
    const draft = new Draft(snapshot);
    for (const difference of differencesIn(snapshot, ids)) {
      if (only && only !== (difference.row ? "drift" : "unregistered")) continue;
      if (keep === "org" || !adopt(draft, difference.id)) overwriteMirror(draft, difference);
    }
    return draft.propose("sync");
  },
});

/** False if org.toml already holds what the mirror would become, as with "customer care" and "customer-care". */
function adopt(draft: Draft, id: string): boolean {
  const earlier = draft.edits.length;
  adoptMirror(draft, id);
  return draft.edits.slice(earlier).some(({ before, after }) => before !== after);
}

function overwriteMirror(draft: Draft, { id, row, mirror }: Difference): void {
  if (row) draft.edits.push({ type: "mirror", id, before: mirror, after: row });
}
