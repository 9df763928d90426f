import { sql, type Generated, type Selectable } from "kysely";
import type { GuardrailEdit, StoredGuardrail } from "@/lib/policy/edits";
import type { Guardrail, Party } from "@/lib/policy/guardrails";
import type { Db } from "./store";

type Columns = {
  kind: Guardrail["kind"];
  from_type: Party["type"];
  from_name: string;
  to_type: Party["type"];
  to_name: string;
  note: string;
};
type GuardrailsTable = Columns & { id: Generated<number>; created_at: string; created_by: string };

declare module "./tables" {
  interface Tables {
    guardrails: GuardrailsTable;
  }
}

export type { StoredGuardrail };

export function toColumns({ kind, from, to, note }: Guardrail & { note: string }): Columns {
  return { kind, from_type: from.type, from_name: from.name, to_type: to.type, to_name: to.name, note };
}

export function fromColumns(row: Selectable<GuardrailsTable>): StoredGuardrail {
  const { from_type, from_name, to_type, to_name, ...rest } = row;
  return { ...rest, from: { type: from_type, name: from_name }, to: { type: to_type, name: to_name } };
}

export async function readGuardrails(db: Db): Promise<StoredGuardrail[]> {
  return (await db.selectFrom("guardrails").selectAll().orderBy("id").execute()).map(fromColumns);
}

/** No id is used twice, so a deleted rule can always have its own back. */
export async function nextGuardrailId(db: Db): Promise<number> {
  const { rows } = await sql<{ seq: number }>`select seq from sqlite_sequence where name = 'guardrails'`.execute(db);
  return (rows[0]?.seq ?? 0) + 1;
}

/** Safe to run again after a crash. */
export async function writeGuardrail(db: Db, { before, after }: GuardrailEdit): Promise<void> {
  if (!after) return void (await db.deleteFrom("guardrails").where("id", "=", before!.id).execute());
  const { id, created_at, created_by } = after;
  await db
    .replaceInto("guardrails")
    .values({ id, ...toColumns(after), created_at, created_by })
    .execute();
}
