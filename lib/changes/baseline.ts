import type { Runtime } from "@/lib/core/instance";
import { readOrgFile, type OrgFile } from "@/lib/home/org-file";
import type { Snapshot } from "@/lib/home/snapshot";
import { applyToConfig, applyToRows, diffConfig, diffRows, ofType, type Edit } from "@/lib/policy/edits";
import type { Config } from "@/lib/policy/rules";
import { readKept } from "@/lib/store/values";
import { LAST_GOOD_ORG, type ReplacedOrg } from "./org-versions";

/** Where the last good state of each part of the home is kept. */
export const KNOWN = {
  org: LAST_GOOD_ORG,
  config: "known_config",
  policies: "known_policies",
  names: "known_names",
  ephemeral: "known_ephemeral",
} as const;

/** What someone else changed, and the values to keep so that it is not noticed twice. */
export type Comparison = { edits: Edit[]; keep: Map<string, string>; replacedOrg?: ReplacedOrg };

// The known org.toml is nearly always the one that was compared last, which need not be read again.
const lastCompared = new WeakMap<Runtime, OrgFile | undefined>();

/**
 * Compares the files with their last known state plus `ownEdits`; whatever differs was done outside Orgate.
 * A part that is unreadable keeps its last good state. Names need a look at every folder, so only `withNames` does that.
 */
export async function compareWithKnown(
  runtime: Runtime,
  ownEdits: readonly Edit[],
  withNames: boolean,
): Promise<Comparison> {
  const snapshot = runtime.home.snapshot();
  const comparison: Comparison = { edits: [], keep: new Map() };
  const compare = async (key: string, now: string | undefined, diff: (known: string) => Edit[]): Promise<void> => {
    const known = await readKept(runtime.db, key);
    if (now === undefined) return;
    if (now !== known) comparison.keep.set(key, now);
    if (known !== undefined && (now !== known || ownEdits.length > 0))
      comparison.edits = comparison.edits.concat(diff(known));
  };

  const config = snapshot.configFile.value?.config;
  await compare(KNOWN.config, config && JSON.stringify(config), (known) =>
    diffConfig(applyToConfig(JSON.parse(known) as Config, ownEdits), config!),
  );

  const policies = runtime.home.policies.current().value;
  await compare(KNOWN.policies, policies, (known) => {
    const before = ofType(ownEdits, "policies").at(-1)?.after ?? known;
    return before === policies ? [] : [{ type: "policies", before, after: policies! }];
  });

  // A short-lived agent's row can outlast its folder, so the last known ones count too.
  const ephemeral = new Set([
    ...snapshot.ephemeralIds(),
    ...((await readKept(runtime.db, KNOWN.ephemeral))?.split(" ") ?? []),
  ]);
  const last = lastCompared.get(runtime);
  lastCompared.set(runtime, snapshot.orgFile.value);
  await compare(KNOWN.org, snapshot.orgFile.value?.text ?? undefined, (known) => {
    const { rows } = (last?.text === known ? last : readOrgFile(known)).org;
    const by = comparison.keep.get(KNOWN.org);
    if (by !== undefined) comparison.replacedOrg = { text: known, agents: rows.size, by };
    const expected = applyToRows(rows, ownEdits);
    return diffRows(expected, snapshot.requireOrg().rows).filter((edit) => !("id" in edit && ephemeral.has(edit.id)));
  });
  await compare(KNOWN.ephemeral, [...ephemeral].filter((id) => snapshot.org?.rows.has(id) ?? true).join(" "), () => []);

  // A row that came or went belongs in one entry with its folder.
  const look = withNames || comparison.edits.some(({ type }) => type === "row");
  if (look || ownEdits.some(changesName)) await compareNames(runtime, snapshot, ownEdits, look, comparison);
  return comparison;
}

function changesName(edit: Edit): boolean {
  return edit.type === "folder" || (edit.type === "field" && edit.field === "display_name");
}

async function compareNames(
  runtime: Runtime,
  snapshot: Snapshot,
  ownEdits: readonly Edit[],
  look: boolean,
  comparison: Comparison,
): Promise<void> {
  const known = await readKept(runtime.db, KNOWN.names);
  if (known === undefined && !look) return;
  const names = new Map(JSON.parse(known ?? "[]") as [string, string][]);
  for (const edit of ownEdits.filter(changesName)) {
    if (edit.type === "field" && names.has(edit.id)) names.set(edit.id, edit.after || edit.id);
    else if (edit.type === "folder" && edit.after) names.set(edit.id, edit.after.display_name || edit.id);
    else if (edit.type === "folder") names.delete(edit.id);
  }
  if (look && snapshot.org) {
    const edits = updateNames(names, snapshot);
    if (known !== undefined) comparison.edits = comparison.edits.concat(edits);
  }
  const now = JSON.stringify([...names]);
  if (now !== known) comparison.keep.set(KNOWN.names, now);
}

/** Brings the known display names of the agents with folders up to date, and says what changed. */
function updateNames(names: Map<string, string>, snapshot: Snapshot): Edit[] {
  const edits: Edit[] = [];
  const [folders, listed] = [snapshot.folderIds(), snapshot.agents()];
  for (const [id, display_name] of names) {
    if (folders.has(id)) continue;
    edits.push({ type: "folder", id, before: { display_name }, after: null });
    names.delete(id);
  }
  for (const id of folders) {
    const before = names.get(id);
    // The list may lag behind a rename made through Orgate, so a difference is confirmed against the file.
    const agent = listed.get(id)?.display_name === before ? undefined : snapshot.agent(id);
    if (!agent || snapshot.profile(id).problem || agent.display_name === before) continue;
    const after = agent.display_name;
    if (before === undefined) edits.push({ type: "folder", id, before: null, after: { display_name: after } });
    else edits.push({ type: "field", id, field: "display_name", before, after });
    names.set(id, after);
  }
  return edits;
}
