import { LIMITS } from "@/lib/common/limits";
import type { Refusal } from "@/lib/common/refusal";
import { FILES } from "@/lib/files/paths";
import { readText } from "@/lib/files/read-text";
import { fileRefusals } from "@/lib/files/refusals";
import { attempt } from "@/lib/files/watched";
import { readAgentFile } from "@/lib/home/agent-file";
import { readOrgFile } from "@/lib/home/org-file";
import type { OrgState } from "@/lib/home/org-state";
import { policiesIn } from "@/lib/home/policies-file";
import type { Snapshot } from "@/lib/home/snapshot";
import { agentsIn, applyToConfig, applyToRows, ofType, type Edit } from "@/lib/policy/edits";
import { Org } from "@/lib/policy/org";
import { addedFaults } from "@/lib/policy/placement";
import { readPair, Rules, type Json } from "@/lib/policy/rules";
import type { Proposal } from "./proposal";
import { changeRefusals } from "./refusals";

/** The org as a change would leave it. */
export type Outcome = Pick<OrgState, "rules" | "org" | "ids"> & { has: (id: string) => boolean; removed: string[] };

/** The state that a change would leave, given the present one. */
export function stateAfter(
  dir: string,
  snapshot: Snapshot,
  before: OrgState,
  { rules, org, ids, has, removed }: Outcome,
  edits: readonly Edit[],
): OrgState {
  const statuses = new Map<string, string | undefined>(removed.map((id) => [id, undefined]));
  const permissions = new Map<string, Record<string, Json>>();
  for (const { id, after } of ofType(edits, "row"))
    if (after && snapshot.suspensionOf(id)) statuses.set(id, snapshot.statusWithRow(id, after));
  for (const { id, after } of ofType(edits, "status")) statuses.set(id, after);
  for (const { id, after, trash } of ofType(edits, "folder")) {
    // A folder comes back from the trash with the status and permissions that it had.
    const file = `${FILES.trash}/${trash}/agent.toml`;
    const returning = after && trash ? attempt(() => readAgentFile(file, readText(dir, file) ?? "")) : undefined;
    statuses.set(id, !has(id) ? undefined : returning?.problem ? "unreadable" : (returning?.value.status ?? "active"));
    permissions.set(id, (returning?.value ?? after)?.permissions ?? {});
  }
  const text = ofType(edits, "policies").at(-1)?.after;
  return {
    ...before,
    rules,
    org,
    ids,
    statusOf: (id) => (statuses.has(id) ? statuses.get(id) : (before.statusOf(id) ?? (has(id) ? "active" : undefined))),
    permissionsOf: (id) => permissions.get(id) ?? before.permissionsOf(id),
    policies: text === undefined ? before.policies : policiesIn({ value: text }, "draft"),
  };
}

export function outcomeOf(snapshot: Snapshot, { edits, orgText }: Pick<Proposal, "edits" | "orgText">): Outcome {
  const config = snapshot.configFile.value?.config;
  const rules = config ? new Rules(applyToConfig(config, edits)) : snapshot.rules;
  const touched = agentsIn(edits);
  let { org } = snapshot;
  if (orgText !== undefined) org = readOrgFile(orgText).org;
  else if (org && touched.length > 0) org = new Org(applyToRows(org.rows, edits));

  const folders = new Map(ofType(edits, "folder").map(({ id, after }) => [id, after !== null]));
  const [hadFolders, ephemeral] = [snapshot.folderIds(), snapshot.ephemeralIds()];
  const has = (id: string): boolean =>
    (folders.get(id) ?? hadFolders.has(id)) || (org?.rows.has(id) === true && !ephemeral.has(id));
  const candidates = orgText === undefined ? touched : [...org!.rows.keys()];
  const added = candidates.filter((id) => has(id) && !snapshot.has(id));
  const removed = candidates.filter((id) => !has(id) && snapshot.has(id));
  const remaining = removed.length > 0 ? snapshot.ids().filter(has) : snapshot.ids();
  return { rules, org, ids: added.length > 0 ? [...remaining, ...added] : remaining, has, removed };
}

/** Everything wrong with an outcome that was not wrong before. */
export function faultsOf(snapshot: Snapshot, outcome: Outcome, edits: readonly Edit[]): Refusal[] {
  const faults: Refusal[] = [];
  const { allow, allow_one_way } = outcome.rules;
  if (outcome.ids.length > Math.max(LIMITS.agents, snapshot.ids().length)) {
    faults.push(fileRefusals.too_many_agents({ limit: LIMITS.agents }));
  }
  if (allow.length > Math.max(LIMITS.pairs, snapshot.rules.allow.length)) {
    faults.push(changeRefusals.too_many_pairs({ pairs: allow.length }));
  }
  // Whether a removed agent leaves a pair behind cannot be told from an unreadable file.
  if (outcome.removed.length > 0) snapshot.requireConfig();
  const stillPaired = new Set([...allow, ...allow_one_way].flat());
  const newlyPaired = ofType(edits, "pair").flatMap(({ entry, after }) => (after && readPair(entry)) || []);
  const unknown = [
    ...newlyPaired.filter((id) => !outcome.has(id)),
    ...outcome.removed.filter((id) => stillPaired.has(id)),
  ];
  if (unknown.length > 0) faults.push(changeRefusals.unknown_pair_member({ agents: [...new Set(unknown)] }));

  const movesSomeone = edits.some(
    (edit) => edit.type === "row" || (edit.type === "field" && edit.field === "reports_to"),
  );
  if (!snapshot.org || !outcome.org || (!movesSomeone && outcome.removed.length === 0)) return faults;
  return [...faults, ...addedFaults(snapshot.org, outcome.org, agentsIn(edits), outcome.has)];
}
