import { lazy } from "@/lib/common/collections";
import type { Instance } from "@/lib/core/instance";
import { agentFile } from "@/lib/files/paths";
import { NOTHING_SEEN } from "@/lib/home/seen";
import type { Snapshot } from "@/lib/home/snapshot";
import { imprintOf } from "@/lib/home/suspension";
import { trashById } from "@/lib/home/trash";
import { agentsIn, ofType, type Edit } from "@/lib/policy/edits";
import type { ImprintRow } from "@/lib/store/absences";
import { inChunks, type Write } from "@/lib/store/short-transactions";
import type { Db } from "@/lib/store/store";

const AT_ONCE = 500;

/** What became of the agents that were looked at. */
export type Comings = {
  looked: string[];
  /** Removed on purpose, through Orgate or by DuDuClaw, or replaced by a new agent with their id. */
  ended: string[];
  suspended: string[];
  resumed: string[];
  /** Those whose row or folder, if it is gone, is not expected back. */
  settled: string[];
  imprints: ImprintRow[];
};

/** Tells agents that were removed from those that only disappeared, and notices those that are back. Writes nothing. */
export async function trackAgents(
  instance: Instance,
  snapshot: Snapshot,
  edits: { own: readonly Edit[]; outside: readonly Edit[] },
  everyone: boolean,
): Promise<Comings> {
  const { seen } = snapshot;
  const all = everyone || seen === NOTHING_SEEN;
  const touched = new Set([...agentsIn(edits.own), ...agentsIn(edits.outside), ...seen.suspended.keys()]);
  const before = await readImprints(instance.db, all || touched.size > AT_ONCE ? undefined : [...touched]);
  const looked = all ? [...new Set([...touched, ...before.keys(), ...seen.placed, ...snapshot.ids()])] : [...touched];

  const leaving = (list: readonly Edit[]): Set<string> => new Set(agentsIn(list.filter(({ after }) => after === null)));
  const [takenOut, disappeared] = [leaving(edits.own), leaving(edits.outside)];
  const created = new Set(agentsIn(ofType(edits.own, "folder").filter(({ after, trash }) => after && !trash)));
  const trash = lazy(() => trashById(instance.dir));
  const lastTrashed = (id: string): string => digitsOf(trash().get(id)?.at(-1)?.slice(id.length));
  const removals = lazy(async () => {
    const everyRemoval = instance.db.selectFrom("removed_agents").selectAll();
    const rows = await (looked.length > AT_ONCE ? everyRemoval : everyRemoval.where("id", "in", looked)).execute();
    return new Map(rows.map(({ id, at }) => [id, digitsOf(at)]));
  });
  const folders = snapshot.folderIds();
  const comings: Comings = { looked, ended: [], suspended: [], resumed: [], settled: [], imprints: [] };

  for (const id of looked) {
    const last = before.get(id);
    const [row, hasFolder] = [snapshot.org?.rows.get(id), folders.has(id)];
    const isGone = !hasFolder && !snapshot.has(id);
    const lostFolder = !hasFolder && (seen.outlines.has(agentFile(id)) || (isGone && snapshot.org !== null));
    // An agent that left before the first look at it is known from the history alone.
    const held = last !== undefined || (isGone && disappeared.has(id) && !(await removals()).has(id));
    const wasTrashed = lostFolder && held && lastTrashed(id) > (last?.trashed ?? "");

    if ((takenOut.has(id) && isGone) || wasTrashed || (created.has(id) && last?.missing_since)) {
      comings.ended.push(id);
      comings.settled.push(id);
      const successor = created.has(id) && snapshot.profile(id).value;
      const trashed = lastTrashed(id);
      if (successor)
        comings.imprints.push({ agent: id, imprint: imprintOf(row, successor), trashed, missing_since: null });
    } else if (last?.missing_since) {
      if (seen.suspended.has(id) && !snapshot.suspensionOf(id)) {
        comings.resumed.push(id);
        comings.imprints.push({ ...last, missing_since: null });
      }
    } else if (held && (lostFolder || (snapshot.lostRow(id) && !takenOut.has(id)))) {
      comings.suspended.push(id);
      comings.imprints.push({ agent: id, imprint: "", trashed: "", ...last, missing_since: new Date().toISOString() });
    } else if (snapshot.org) {
      comings.settled.push(id);
      if (isGone) continue;
      const { value, problem } =
        hasFolder && !touched.has(id) ? instance.home.folders.recent(id) : snapshot.profile(id);
      if (problem) continue;
      const imprint = imprintOf(row, value);
      const trashed = [lastTrashed(id), last?.trashed ?? (await removals()).get(id) ?? ""].sort()[1]!;
      if (imprint !== last?.imprint || trashed !== last.trashed)
        comings.imprints.push({ agent: id, imprint, trashed, missing_since: null });
    }
  }
  return comings;
}

function digitsOf(time = ""): string {
  return time.replaceAll(/\D/g, "");
}

async function readImprints(db: Db, ids?: string[]): Promise<Map<string, ImprintRow>> {
  if (ids?.length === 0) return new Map();
  const all = db.selectFrom("imprints").selectAll();
  return new Map((await (ids ? all.where("agent", "in", ids) : all).execute()).map((row) => [row.agent, row]));
}

export function writingImprints(rows: readonly ImprintRow[]): Write[] {
  return inChunks(rows, AT_ONCE).map((some) => (db) => db.replaceInto("imprints").values(some).execute());
}
