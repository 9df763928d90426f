import * as z from "zod";
import { defineRefusals } from "@/lib/common/refusal";
import { readOrgFile, renderOrgFile } from "@/lib/home/org-file";
import type { Snapshot } from "@/lib/home/snapshot";
import { diffRows } from "@/lib/policy/edits";
import type { Row, Rows } from "@/lib/policy/org";
import { readKept } from "@/lib/store/kept";
import type { Runtime } from "../runtime";
import { KNOWN } from "./known-state";
import type { Proposal } from "./proposal";

const refusals = defineRefusals({
  org_is_readable: () => ({
    status: 409,
    en: "org.toml is in order, so there is nothing to restore.",
    zh: "org.toml 沒有問題，不需要還原。",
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
  runtime: Runtime,
  snapshot: Snapshot,
  source: z.output<typeof orgSource>,
): Promise<Proposal> {
  const { value, problem } = snapshot.orgFile;
  if (value && value.text !== null) throw refusals.org_is_readable();
  // A file from a newer release is not broken, and is never rewritten.
  if (problem?.code === "org_schema") throw problem;
  const lastGood = await readKept(runtime.db, KNOWN.org);
  if (source === "last_good") {
    if (lastGood === undefined) throw refusals.nothing_to_restore();
    return { action: "restore_org", edits: [], orgText: lastGood };
  }
  const rows = mirroredRows(snapshot);
  const edits = diffRows(readOrgFile(lastGood ?? null).org.rows, rows);
  return { action: "import_mirrors", edits, orgText: renderOrgFile(rows) };
}

function mirroredRows(snapshot: Snapshot): Rows {
  const rows = new Map<string, Row>();
  for (const id of snapshot.ids().toSorted()) {
    const profile = snapshot.profile(id).value;
    if (profile) rows.set(id, profile.mirror);
  }
  return rows;
}
