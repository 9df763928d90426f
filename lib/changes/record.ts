import { randomUUID } from "node:crypto";
import type { Insertable } from "kysely";
import { NOBODY } from "@/lib/core/actor";
import type { Instance } from "@/lib/core/instance";
import type { Via } from "@/lib/core/operation";
import { agentFile, FILES } from "@/lib/files/paths";
import { isLoss } from "@/lib/home/expected-file";
import { settingsOf } from "@/lib/home/settings-file";
import { ofType, type Edit } from "@/lib/policy/edits";
import { inShortTransactions, type Write } from "@/lib/store/short-transactions";
import type { Tables } from "@/lib/store/tables";
import { writeValue } from "@/lib/store/values";
import { auditAgents } from "./audit-agents";
import { auditChange } from "./audit-change";
import { auditGuardrail } from "./audit-guardrail";
import { compareWithBaseline } from "./baseline";
import { endingAccessOf } from "./end-access";
import { indexHistory } from "./history-index";
import { keepOrgVersion } from "./org-versions";
import type { Action } from "./proposal";
import { remember, stopExpecting } from "./remember";
import { trackAgents, writingImprints } from "./track-agents";

/** A history entry. */
export type ChangeRecord = {
  uid: string;
  at: string;
  actor: string;
  role: string;
  via: Via;
  action: Action;
  edits: Edit[];
  note?: string;
  undoes?: number;
  gained?: number;
  lost?: number;
  /** What was left alone because someone else changed it while this was being written. */
  conflicts?: string[];
};

/** Records a change that was just written, and anything else that happened to the files meanwhile. Returns its id. */
export async function recordChange(instance: Instance, change: ChangeRecord): Promise<number> {
  const { db } = instance;
  const earlier = await db.selectFrom("changes").select("id").where("uid", "=", change.uid).executeTakeFirst();
  if (!earlier) return (await record(instance, change, false))!;
  // A crash came after the history and perhaps before the audit log. A repeated row is better than a missing one.
  await audit(instance, change, earlier.id);
  return earlier.id;
}

/** Records what was changed outside Orgate since it last looked. Call it with the home locked. */
export async function recordOutsideEdits(instance: Instance, { withNames = false } = {}): Promise<void> {
  await record(instance, undefined, withNames);
}

async function record(
  instance: Instance,
  own: ChangeRecord | undefined,
  withNames: boolean,
): Promise<number | undefined> {
  const ownEdits = own?.edits ?? [];
  stopExpecting(instance, own ? shortenedBy(instance, own) : []);
  const { edits, keep, replacedOrg } = await compareWithBaseline(instance, ownEdits, withNames);
  const changes = [...(own ? [own] : []), ...(edits.length > 0 ? [outsideEdit(edits)] : [])];
  const comings = await trackAgents(instance, instance.home.snapshot(), { own: ownEdits, outside: edits }, withNames);
  const { looked, ended, imprints } = comings;
  const ids: number[] = [];
  const at = own?.at ?? new Date().toISOString();
  const rows = changes.map(rowOf);
  const recording: Write = async (db) => {
    for (const row of rows)
      ids.push((await db.insertInto("changes").values(row).returning("id").executeTakeFirstOrThrow()).id);
    if (replacedOrg) await keepOrgVersion(db, replacedOrg);
    for (const [key, value] of keep) await writeValue(db, key, value);
  };
  // The entries and the new baseline go last. Until they are in, the next look finds the same work and finishes it.
  await inShortTransactions(instance.db, [
    ...ended.map((id) => endingAccessOf(instance.dir, id, at)),
    ...writingImprints(imprints),
    ...(changes.length + keep.size > 0 ? [recording] : []),
  ]);
  await remember(instance, looked, comings.settled);
  for (const [index, change] of changes.entries()) await audit(instance, change, ids[index]!);
  const byItself = { instance, actor: NOBODY, via: "outside" } as const;
  await auditAgents(byItself, "agent_suspended", comings.suspended);
  await auditAgents(byItself, "agent_resumed", comings.resumed);
  await indexHistory(instance.db);
  return ids[0];
}

async function audit(instance: Instance, change: ChangeRecord, id: number): Promise<void> {
  const [guardrail] = ofType(change.edits, "guardrail");
  if (!guardrail) return auditChange(instance, change, id);
  return auditGuardrail({ instance, via: change.via, actor: { ...NOBODY, name: change.actor } }, guardrail);
}

/** The files that look lost only because Orgate's own edits emptied them, or took their last key. */
function shortenedBy({ home }: Instance, { action, edits }: ChangeRecord): string[] {
  const snapshot = home.snapshot();
  if (action === "restore_org") return snapshot.orgFile.problem?.code === "file_cut" ? [FILES.org] : [];
  return edits.flatMap((edit) => {
    if (edit.type === "policies") return isLoss(home.policies.current().problem) ? [FILES.policies] : [];
    if (edit.type === "option") return isLoss(settingsOf(home.dir).problem) ? [FILES.settings] : [];
    if (edit.type === "setting") return snapshot.configFile.problem?.code === "file_cut" ? [FILES.config] : [];
    if (edit.type === "folder" && edit.after)
      return snapshot.profile(edit.id).problem?.code === "file_cut" ? [agentFile(edit.id)] : [];
    return [];
  });
}

function outsideEdit(edits: Edit[]): ChangeRecord {
  return {
    uid: randomUUID(),
    at: new Date().toISOString(),
    actor: "",
    role: "",
    via: "outside",
    action: "outside_edit",
    edits,
  };
}

function rowOf({ edits, conflicts = [], ...change }: ChangeRecord): Insertable<Tables["changes"]> {
  return { ...change, edits: JSON.stringify(edits), edit_count: edits.length, conflicts: JSON.stringify(conflicts) };
}
