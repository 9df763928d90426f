import { randomUUID } from "node:crypto";
import { NOBODY } from "@/lib/core/actor";
import type { Instance } from "@/lib/core/instance";
import type { Via } from "@/lib/core/operation";
import { agentFile, FILES } from "@/lib/files/paths";
import { forgetConnection } from "@/lib/home/connect/connection";
import { isLoss } from "@/lib/home/expected-file";
import { settingsOf } from "@/lib/home/settings-file";
import { ofType, type Edit } from "@/lib/policy/edits";
import type { Db } from "@/lib/store/store";
import { writeValue } from "@/lib/store/values";
import { auditAgents } from "./audit-agents";
import { auditChange } from "./audit-change";
import { auditGuardrail } from "./audit-guardrail";
import { compareWithBaseline } from "./baseline";
import { endAccessOf } from "./end-access";
import { keepOrgVersion } from "./org-versions";
import type { Action } from "./proposal";
import { remember, stopExpecting } from "./remember";
import { trackAgents, writeImprints } from "./track-agents";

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
  if (changes.length + keep.size + ended.length + imprints.length > 0) {
    await instance.db.transaction().execute(async (db) => {
      for (const change of changes) ids.push(await insert(db, change));
      for (const id of ended) {
        await endAccessOf(db, id, own?.at ?? new Date().toISOString());
        forgetConnection(instance.dir, id);
      }
      await writeImprints(db, imprints);
      if (replacedOrg) await keepOrgVersion(db, replacedOrg);
      for (const [key, value] of keep) await writeValue(db, key, value);
    });
  }
  await remember(instance, looked, comings.settled);
  for (const [index, change] of changes.entries()) await audit(instance, change, ids[index]!);
  const byItself = { instance, actor: NOBODY, via: "outside" } as const;
  await auditAgents(byItself, "agent_suspended", comings.suspended);
  await auditAgents(byItself, "agent_resumed", comings.resumed);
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

async function insert(db: Db, { edits, conflicts = [], ...change }: ChangeRecord): Promise<number> {
  const row = {
    ...change,
    edits: JSON.stringify(edits),
    edit_count: edits.length,
    conflicts: JSON.stringify(conflicts),
  };
  return (await db.insertInto("changes").values(row).returning("id").executeTakeFirstOrThrow()).id;
}
