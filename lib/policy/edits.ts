import type { Guardrail } from "./guardrails";
import { PLACEMENT_FIELDS, type Placement, type Row, type Rows } from "./org";
import { entryKey, PAIR_LISTS, SETTINGS, type Config, type Json, type PairList, type Setting } from "./rules";

/** What an agent's folder is made from, or was known by. */
export type Folder = {
  display_name: string;
  role?: string;
  capabilities?: Record<string, Json>;
  permissions?: Record<string, Json>;
};

export type StoredGuardrail = Guardrail & { id: number; note: string; created_at: string; created_by: string };

type Swap<Value> = { before: Value; after: Value };

export type SettingEdit = { type: "setting"; key: Setting } & Swap<Json>;
/** Whether a list holds an entry. The entry is a pair, unless the file had a malformed one. */
export type PairEdit = { type: "pair"; list: PairList; entry: Json } & Swap<boolean>;
export type FieldEdit = { type: "field"; id: string; field: keyof Row | "description" } & Swap<string>;
export type ToolsEdit = { type: "tools"; id: string; field: "allowed_tools" | "denied_tools" } & Swap<string[]>;
/** The `status` in an agent's own file. */
export type StatusEdit = { type: "status"; id: string } & Swap<string>;
/**
 * An agent's entry in org.toml comes or goes. `claimed` is what its agent.toml says while it has none,
 * and `others` are the entry's hand-written keys.
 */
export type RowEdit = {
  type: "row";
  id: string;
  claimed?: Placement;
  others?: Record<string, Json>;
} & Swap<Row | null>;
/** An agent's folder comes or goes. `trash` names where it is kept while it is gone. */
export type FolderEdit = { type: "folder"; id: string; trash?: string } & Swap<Folder | null>;
/** The copy of the placement in agent.toml, alone. */
export type MirrorEdit = { type: "mirror"; id: string } & Swap<Placement>;
/** A guardrail comes, changes or goes. One that comes back has its old id and author. */
export type GuardrailEdit = { type: "guardrail" } & Swap<StoredGuardrail | null>;
/** One key of orgate/settings.toml. Null means that it is left out. */
export type OptionEdit = { type: "option"; path: string[] } & Swap<OptionValue | null>;
export type OptionValue = string | number | boolean;
/**
 * A key of orgate/settings.toml that may hold secrets, such as `runner`, was changed by hand. Its sides say only
 * whether it was set, so there is no value to show, and none to write back.
 */
export type SecretOptionEdit = { type: "secret_option"; path: string[] } & Swap<boolean>;
/** The whole text of the Cedar policies. */
export type PoliciesEdit = { type: "policies" } & Swap<string>;

/**
 * One value, before and after. Every change, from a form to an import, is a list of these,
 * so an undo is the same list with the two sides swapped.
 */
export type Edit =
  | SettingEdit
  | PairEdit
  | FieldEdit
  | ToolsEdit
  | StatusEdit
  | RowEdit
  | FolderEdit
  | MirrorEdit
  | PoliciesEdit
  | GuardrailEdit
  | OptionEdit
  | SecretOptionEdit;

export function isReversible({ type }: Edit): boolean {
  return type !== "secret_option";
}

export function invert(edits: readonly Edit[]): Edit[] {
  return edits.map((edit) => ({ ...edit, before: edit.after, after: edit.before }) as Edit).reverse();
}

export function ofType<Type extends Edit["type"]>(edits: readonly Edit[], type: Type): Extract<Edit, { type: Type }>[] {
  return edits.filter((edit): edit is Extract<Edit, { type: Type }> => edit.type === type);
}

export function agentsIn(edits: readonly Edit[]): string[] {
  return [...new Set(edits.flatMap((edit) => ("id" in edit ? [edit.id] : [])))];
}

export function applyToConfig(config: Config, edits: readonly Edit[]): Config {
  const result = { ...config };
  for (const { key, after } of ofType(edits, "setting")) result[key] = after;
  for (const list of PAIR_LISTS) {
    const changes = ofType(edits, "pair").filter((edit) => edit.list === list);
    const touched = new Set(changes.map(({ entry }) => entryKey(list, entry)));
    const remaining = config[list].filter((entry) => !touched.has(entryKey(list, entry)));
    result[list] = [...remaining, ...changes.filter(({ after }) => after).map(({ entry }) => entry)];
  }
  return result;
}

export function applyToRows(rows: Rows, edits: readonly Edit[]): Rows {
  const result = new Map(rows);
  for (const edit of edits) {
    if (edit.type === "row" && edit.after) result.set(edit.id, edit.after);
    else if (edit.type === "row") result.delete(edit.id);
    else if (edit.type === "field") {
      const row = result.get(edit.id);
      // A row keeps a display name current if it has one, and is never given one.
      if (row && edit.field in row) result.set(edit.id, { ...row, [edit.field]: edit.after });
    }
  }
  return result;
}

/** The edits that turn one set of descriptions, by id, into another. */
export function diffDescriptions(before: ReadonlyMap<string, string>, after: ReadonlyMap<string, string>): FieldEdit[] {
  return [...new Set([...before.keys(), ...after.keys()])]
    .map((id): FieldEdit => ({
      type: "field",
      id,
      field: "description",
      before: before.get(id) ?? "",
      after: after.get(id) ?? "",
    }))
    .filter((edit) => edit.before !== edit.after);
}

export function isDescription(edit: Edit): edit is FieldEdit & { field: "description" } {
  return edit.type === "field" && edit.field === "description";
}

/** The edits that turn one list of entries into another. */
export function diffEntries(list: PairList, before: readonly Json[], after: readonly Json[]): PairEdit[] {
  const byKey = (entries: readonly Json[]): Map<string, Json> =>
    new Map(entries.map((entry) => [entryKey(list, entry), entry]));
  const [had, has] = [byKey(before), byKey(after)];
  const only = (side: Map<string, Json>, other: Map<string, Json>, present: boolean): PairEdit[] =>
    [...side]
      .filter(([key]) => !other.has(key))
      .map(([, entry]) => ({ type: "pair", list, entry, before: !present, after: present }));
  return [...only(had, has, false), ...only(has, had, true)];
}

export function diffConfig(before: Config, after: Config): Edit[] {
  const changed = SETTINGS.filter((key) => JSON.stringify(before[key]) !== JSON.stringify(after[key]));
  return [
    ...changed.map((key): Edit => ({ type: "setting", key, before: before[key], after: after[key] })),
    ...PAIR_LISTS.flatMap((list) => diffEntries(list, before[list], after[list])),
  ];
}

/** Differences in placement. Display names are left out, since most of them live in agent.toml. */
export function diffRows(before: Rows, after: Rows): Edit[] {
  const edits: Edit[] = [];
  before.forEach((row, id) => after.has(id) || edits.push({ type: "row", id, before: row, after: null }));
  after.forEach((row, id) => {
    const old = before.get(id);
    if (!old) edits.push({ type: "row", id, before: null, after: row });
    else
      for (const field of PLACEMENT_FIELDS) {
        if (old[field] !== row[field]) edits.push({ type: "field", id, field, before: old[field], after: row[field] });
      }
  });
  return edits;
}
