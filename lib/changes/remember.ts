import { isDeepStrictEqual } from "node:util";
import type { Instance } from "@/lib/core/instance";
import { agentFile } from "@/lib/files/paths";
import { NOTHING_SEEN, seenFileOf } from "@/lib/home/seen";

/**
 * Notes for every process what the home's files and these agents are like now. Call it with the home locked.
 * The row of a `settled` agent is expected no longer, if it has none.
 */
export async function remember(
  instance: Instance,
  agents: readonly string[],
  settled: readonly string[],
): Promise<void> {
  const { home, db } = instance;
  const missing = await db.selectFrom("imprints").selectAll().where("missing_since", "is not", null).execute();
  const suspended = new Map(
    missing.map(({ agent, imprint, missing_since }) => [agent, { since: missing_since!, imprint }]),
  );
  const snapshot = home.snapshot();
  const { seen, org } = snapshot;
  const [outlines, placed] = [new Map(seen.outlines), new Set(seen.placed)];
  let changed = seen === NOTHING_SEEN || !isDeepStrictEqual(suspended, seen.suspended);
  const note = (file: string, outline: string | undefined): void => {
    changed ||= outline !== outlines.get(file);
    if (outline === undefined) outlines.delete(file);
    else outlines.set(file, outline);
  };

  for (const file of home.expectedFiles()) {
    file.current();
    note(file.file, file.outline());
  }
  const [folders, isSettled] = [snapshot.folderIds(), new Set(settled)];
  for (const id of agents) {
    const hasRow = org?.rows.has(id) === true;
    // What stands in a suspended agent's place is judged against the agent as it was.
    if (suspended.has(id)) continue;
    const hasLeft = isSettled.has(id) && org !== null && !hasRow && !folders.has(id);
    note(agentFile(id), hasLeft ? undefined : home.folders.outlineOf(id));
    if (hasRow === placed.has(id) || (!hasRow && !(org && isSettled.has(id)))) continue;
    changed = true;
    if (hasRow) placed.add(id);
    else placed.delete(id);
  }
  if (changed) seenFileOf(instance.dir).write({ outlines, placed, suspended });
}

/** Takes these files as they are from now on, however little is left of them. Call it with the home locked. */
export function stopExpecting(instance: Instance, files: readonly string[]): void {
  if (files.length === 0) return;
  const seen = seenFileOf(instance.dir).current();
  const outlines = new Map(seen.outlines);
  for (const file of files) outlines.delete(file);
  seenFileOf(instance.dir).write({ ...seen, outlines });
}
