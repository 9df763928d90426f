import * as z from "zod";
import { defineRefusals } from "@/lib/common/refusal";
import { someOf } from "@/lib/core/finding";
import type { Instance } from "@/lib/core/instance";
import { readOrgFile, renderOrgFile } from "@/lib/home/org-file";
import { isBlank } from "@/lib/home/outline";
import type { Snapshot } from "@/lib/home/snapshot";
import { diffRows, ofType } from "@/lib/policy/edits";
import type { Row, Rows } from "@/lib/policy/org";
import { readValue } from "@/lib/store/values";
import { BASELINE } from "./baseline";
import { ACCESS_ENDS } from "./end-access";
import { readOrgVersion } from "./org-versions";
import type { Notice, Proposal } from "./proposal";

const refusals = defineRefusals({
  org_is_readable: () => ({
    status: 409,
    en: "org.toml can be read, so it is not replaced unasked. To go back, choose one of its earlier versions (orgate org versions).",
    zh: "org.toml 可以正常讀取，因此不會直接取代。若要還原，請選擇先前的版本（orgate org versions）。",
  }),
  unknown_version: ({ version }: { version: number }) => ({
    status: 404,
    en: `There is no version ${version} of org.toml.`,
    zh: `org.toml 沒有第 ${version} 版。`,
  }),
  nothing_to_restore: () => ({
    status: 409,
    en: "Orgate has never seen a good org.toml in this home. Rebuild it from the employees' own files instead.",
    zh: "Orgate 沒有看過這個資料夾中完好的 org.toml，請改由各 AI 員工的檔案重建。",
  }),
});

export const orgSource = z.enum(["last_good", "mirrors"]);

/** A new org.toml for a home that has no usable one: the last good text, or what the agents' own files claim. */
export async function proposeRebuild(
  instance: Instance,
  snapshot: Snapshot,
  source: z.output<typeof orgSource>,
): Promise<Proposal> {
  const { value, problem } = snapshot.orgFile;
  if (value && value.text !== null) throw refusals.org_is_readable();
  // A file from a newer release is not broken, and is never rewritten.
  if (problem?.code === "org_schema") throw problem;
  const lastGood = await readValue(instance.db, BASELINE.org);
  if (source === "last_good") {
    if (lastGood === undefined || isBlank(lastGood)) throw refusals.nothing_to_restore();
    return { action: "restore_org", edits: [], orgText: lastGood };
  }
  const rows = mirroredRows(snapshot);
  const edits = diffRows(readOrgFile(lastGood ?? null).org.rows, rows);
  return { action: "import_mirrors", edits, orgText: renderOrgFile(rows) };
}

/** An earlier org.toml, byte for byte, whatever state the present one is in. */
export async function proposeVersion(instance: Instance, snapshot: Snapshot, version: number): Promise<Proposal> {
  const { value, problem } = snapshot.orgFile;
  if (problem?.code === "org_schema") throw problem;
  const orgText = await readOrgVersion(instance.db, version);
  if (orgText === undefined) throw refusals.unknown_version({ version });
  if (orgText === value?.text) return { action: "restore_org", edits: [] };
  const present = value ?? readOrgFile((await readValue(instance.db, BASELINE.org)) ?? null);
  const edits = diffRows(present.org.rows, readOrgFile(orgText).org.rows);
  const leaving = ofType(edits, "row").filter(({ id, after }) => !after && !snapshot.hasFolder(id));
  const resuming = ofType(edits, "row")
    .filter(({ id, after }) => after && snapshot.suspensionOf(id) && snapshot.statusWithRow(id, after) === "active")
    .map(({ id }) => id);
  const notices = [...(leaving.length > 0 ? [ACCESS_ENDS] : []), ...(resuming.length > 0 ? [resumes(resuming)] : [])];
  return { action: "restore_org", edits, orgText, notices };
}

function resumes(agents: string[]): Notice {
  const { en, zh } = someOf(agents);
  return {
    code: "suspension_ends",
    text: { en: `This ends the suspension of ${en}.`, zh: `這會解除 ${zh} 的凍結。` },
  };
}

function mirroredRows(snapshot: Snapshot): Rows {
  const rows = new Map<string, Row>();
  for (const id of snapshot.ids().toSorted()) {
    const profile = snapshot.profile(id).value;
    if (profile) rows.set(id, profile.mirror);
  }
  return rows;
}
