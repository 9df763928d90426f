import type { SettingsView } from "@/lib/operations/settings/get-settings";
import type { OptionEdit, OptionValue } from "@/lib/policy/edits";

/** The keys that are set, by `keyOf`. An empty text is a field that is shown and left blank. */
export type Values = ReadonlyMap<string, OptionValue>;

export const keyOf = (path: readonly string[]): string => JSON.stringify(path);
export const pathOf = (key: string): string[] => JSON.parse(key) as string[];

export function valuesOf({ values }: SettingsView): Values {
  return new Map(values.map(({ path, value }) => [keyOf(path), value]));
}

export function editsBetween(before: Values, after: Values): OptionEdit[] {
  const set = (value: OptionValue = ""): OptionValue | null => (value === "" ? null : value);
  return [...new Set([...before.keys(), ...after.keys()])]
    .map((key): OptionEdit => ({
      type: "option",
      path: pathOf(key),
      before: set(before.get(key)),
      after: set(after.get(key)),
    }))
    .filter((edit) => edit.before !== edit.after);
}

/** Null takes a key out. */
export type SettingChange = { path: string[]; after: OptionValue | null };

export function withChanges(values: Values, changes: readonly SettingChange[]): Values {
  const result = new Map(values);
  for (const { path, after } of changes) {
    if (after === null) result.delete(keyOf(path));
    else result.set(keyOf(path), after);
  }
  return result;
}

/** What the parts of the form share. */
export interface Draft {
  values: Values;
  saved: SettingsView;
  readOnly: boolean;
  change(changes: readonly SettingChange[]): void;
}
