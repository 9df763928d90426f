import { randomUUID } from "node:crypto";
import { forgetConnection } from "@/lib/home/connect/connection";
import { agentsIn, type Edit } from "@/lib/policy/edits";
import { writeKept } from "@/lib/store/kept";
import type { Db } from "@/lib/store/store";
import { NOBODY } from "../actor";
import { auditEvent } from "../audit-event";
import type { Via } from "../operation";
import type { Runtime } from "../runtime";
import { endAccessOf } from "./end-access";
import { compareWithKnown } from "./known-state";
import type { Action } from "./proposal";

const EDITS_IN_AUDIT_ROW = 20;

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
export async function recordChange(runtime: Runtime, change: ChangeRecord): Promise<number> {
  const { db } = runtime;
  const earlier = await db.selectFrom("changes").select("id").where("uid", "=", change.uid).executeTakeFirst();
  if (!earlier) return (await record(runtime, change, false))!;
  // A crash came after the history and perhaps before the audit log. A repeated row is better than a missing one.
  await audit(runtime, change, earlier.id);
  return earlier.id;
}

/** Records what was changed outside Orgate since it last looked. Call it with the home locked. */
export async function recordOutsideEdits(runtime: Runtime, { withNames = false } = {}): Promise<void> {
  await record(runtime, undefined, withNames);
}

async function record(
  runtime: Runtime,
  own: ChangeRecord | undefined,
  withNames: boolean,
): Promise<number | undefined> {
  const { edits, keep } = await compareWithKnown(runtime, own?.edits ?? [], withNames);
  const changes = [...(own ? [own] : []), ...(edits.length > 0 ? [outsideEdit(edits)] : [])];
  if (changes.length + keep.size === 0) return undefined;
  const snapshot = runtime.home.snapshot();
  const ids = await runtime.db.transaction().execute(async (db) => {
    const inserted: number[] = [];
    for (const change of changes) {
      inserted.push(await insert(db, change));
      const departed = agentsIn(change.edits.filter(({ after }) => after === null)).filter((id) => !snapshot.has(id));
      for (const id of departed) {
        await endAccessOf(db, id, change.at);
        forgetConnection(runtime.dir, id);
      }
    }
    for (const [key, value] of keep) await writeKept(db, key, value);
    return inserted;
  });
  for (const [index, change] of changes.entries()) await audit(runtime, change, ids[index]!);
  return ids[0];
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

function audit(
  runtime: Runtime,
  { actor, via, action, note, edits, gained, lost }: ChangeRecord,
  id: number,
): Promise<void> {
  const [agent, another] = agentsIn(edits);
  // The policies' text can run to megabytes, and the history has it.
  const listed = edits
    .slice(0, EDITS_IN_AUDIT_ROW)
    .map((edit) => (edit.type === "policies" ? { type: edit.type } : edit));
  return auditEvent(
    { runtime, via, actor: { ...NOBODY, name: actor } },
    {
      type: "org_changed",
      agent: another ? "" : agent,
      severity: via === "outside" ? "warning" : "info",
      details: { change_id: id, action, note, gained, lost, edit_count: edits.length, edits: listed },
    },
  );
}
