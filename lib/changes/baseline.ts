import type { Instance } from "@/lib/core/instance";
import { readOrgFile, type OrgFile } from "@/lib/home/org-file";
import { settingsOf } from "@/lib/home/settings-file";
import type { Snapshot } from "@/lib/home/snapshot";
import {
  applyToConfig,
  applyToRows,
  diffConfig,
  diffDescriptions,
  diffRows,
  isDescription,
  ofType,
  type Edit,
} from "@/lib/policy/edits";
import type { Config } from "@/lib/policy/rules";
import { readValue } from "@/lib/store/values";
import { LAST_GOOD_ORG, type ReplacedOrg } from "./org-versions";
import { diffSettings, settingsBaseline } from "./settings-baseline";

/** Where the last good state of each part of the home is kept. */
export const BASELINE = {
  org: LAST_GOOD_ORG,
  config: "known_config",
  policies: "known_policies",
  settings: "known_settings",
  descriptions: "known_descriptions",
  names: "known_names",
  ephemeral: "known_ephemeral",
} as const;

/** What someone else changed, and the values to keep so that it is not noticed twice. */
export type Comparison = { edits: Edit[]; keep: Map<string, string>; replacedOrg?: ReplacedOrg };

// The known org.toml is nearly always the one that was compared last, which need not be read again.
const lastCompared = new WeakMap<Instance, OrgFile | undefined>();

/**
 * Compares the files with their last known state plus `ownEdits`; whatever differs was done outside Orgate.
 * A part that is unreadable keeps its last good state. Names need a look at every folder, so only `withNames` does that.
 */
export async function compareWithBaseline(
  instance: Instance,
  ownEdits: readonly Edit[],
  withNames: boolean,
): Promise<Comparison> {
  const snapshot = instance.home.snapshot();
  const comparison: Comparison = { edits: [], keep: new Map() };
  const compare = async (key: string, now: string | undefined, diff: (baseline: string) => Edit[]): Promise<void> => {
    const baseline = await readValue(instance.db, key);
    if (now === undefined) return;
    if (now !== baseline) comparison.keep.set(key, now);
    if (baseline !== undefined && (now !== baseline || ownEdits.length > 0))
      comparison.edits = comparison.edits.concat(diff(baseline));
  };

  const config = snapshot.configFile.value?.config;
  await compare(BASELINE.config, config && JSON.stringify(config), (baseline) =>
    diffConfig(applyToConfig(JSON.parse(baseline) as Config, ownEdits), config!),
  );

  const policies = instance.home.policies.current().value;
  await compare(BASELINE.policies, policies, (baseline) => {
    const before = ofType(ownEdits, "policies").at(-1)?.after ?? baseline;
    return before === policies ? [] : [{ type: "policies", before, after: policies! }];
  });

  const settings = settingsOf(instance.dir).value;
  const written = settings && (await settingsBaseline(settings, await readValue(instance.db, BASELINE.settings)));
  await compare(BASELINE.settings, written, (baseline) => diffSettings(baseline, ownEdits, written!));

  const descriptions = snapshot.descriptions().value;
  await compare(BASELINE.descriptions, descriptions && JSON.stringify([...descriptions]), (baseline) => {
    const own = ownEdits.filter(isDescription).map(({ id, after }) => [id, after] as const);
    return diffDescriptions(new Map([...(JSON.parse(baseline) as [string, string][]), ...own]), descriptions!);
  });

  // A short-lived agent's row can outlast its folder, so the last known ones count too.
  const ephemeral = new Set([
    ...snapshot.ephemeralIds(),
    ...((await readValue(instance.db, BASELINE.ephemeral))?.split(" ") ?? []),
  ]);
  const last = lastCompared.get(instance);
  lastCompared.set(instance, snapshot.orgFile.value);
  await compare(BASELINE.org, snapshot.orgFile.value?.text ?? undefined, (baseline) => {
    const { rows } = (last?.text === baseline ? last : readOrgFile(baseline)).org;
    const by = comparison.keep.get(BASELINE.org);
    if (by !== undefined) comparison.replacedOrg = { text: baseline, agents: rows.size, by };
    const expected = applyToRows(rows, ownEdits);
    return diffRows(expected, snapshot.requireOrg().rows).filter((edit) => !("id" in edit && ephemeral.has(edit.id)));
  });
  await compare(
    BASELINE.ephemeral,
    [...ephemeral].filter((id) => snapshot.org?.rows.has(id) ?? true).join(" "),
    () => [],
  );

  // A row that came or went belongs in one entry with its folder.
  const look = withNames || comparison.edits.some(({ type }) => type === "row");
  if (look || ownEdits.some(changesName)) await compareNames(instance, snapshot, ownEdits, look, comparison);
  return comparison;
}

function changesName(edit: Edit): boolean {
  return edit.type === "folder" || (edit.type === "field" && edit.field === "display_name");
}

async function compareNames(
  instance: Instance,
  snapshot: Snapshot,
  ownEdits: readonly Edit[],
  look: boolean,
  comparison: Comparison,
): Promise<void> {
  const baseline = await readValue(instance.db, BASELINE.names);
  if (baseline === undefined && !look) return;
  const names = new Map(JSON.parse(baseline ?? "[]") as [string, string][]);
  for (const edit of ownEdits.filter(changesName)) {
    if (edit.type === "field" && names.has(edit.id)) names.set(edit.id, edit.after || edit.id);
    else if (edit.type === "folder" && edit.after) names.set(edit.id, edit.after.display_name || edit.id);
    else if (edit.type === "folder") names.delete(edit.id);
  }
  if (look && snapshot.org) {
    const edits = updateNames(names, snapshot);
    if (baseline !== undefined) comparison.edits = comparison.edits.concat(edits);
  }
  const now = JSON.stringify([...names]);
  if (now !== baseline) comparison.keep.set(BASELINE.names, now);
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
