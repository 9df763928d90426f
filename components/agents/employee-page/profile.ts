import type { FieldEdit } from "@/lib/policy/edits";
import type { Agent } from "../directory";

const FIELDS = ["display_name", "description", "reports_to", "department"] as const;
export type Profile = Pick<Agent, "display_name" | "reports_to" | "department"> & { description?: string };

export function editsBetween(id: string, before: Profile, after: Profile): FieldEdit[] {
  const changed = FIELDS.filter((field) => before[field] !== after[field]);
  return changed.map((field) => ({ type: "field", id, field, before: before[field] ?? "", after: after[field] ?? "" }));
}

/** Only the fields that were edited, so that saving one never writes another. */
export function fieldsOf(edits: readonly FieldEdit[]): Partial<Record<keyof Profile, string>> {
  return Object.fromEntries(edits.map(({ field, after }) => [field, after]));
}
