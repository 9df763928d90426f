import * as z from "zod";
import type { OptionValue } from "@/lib/policy/edits";
import { isTable, type Table } from "@/lib/toml/parse";
import { plainText, settingsSchema } from "./settings-file";

/** In a field's path, stands for a name of the user's choosing. */
const ANY_NAME = "*";

type KeysOf<Values> = {
  [Key in keyof Values & string]-?: NonNullable<Values[Key]> extends Map<string, infer Entry>
    ? Key | (Entry extends object ? `${Key}.${keyof Entry & string}` : never)
    : Key;
}[keyof Values & string];

/** Every key and kind of table in orgate/settings.toml, such as `retention_days`, `tools` and `tools.action`. */
export type SettingKey = KeysOf<z.output<typeof settingsSchema>>;

export type SettingField = {
  key: SettingKey;
  /** With `*` for the name of a table. */
  path: string[];
  /** A `secret` one may hold secrets or name a program. It is never shown, and is edited only by hand. */
  kind: "integer" | "number" | "switch" | "text" | "secret";
  required: boolean;
  default: OptionValue | null;
  min: number | null;
  max: number | null;
};

/** Read from the schema, so that the edits, the history and the form follow it. */
export const SETTING_FIELDS: readonly SettingField[] = Object.entries(settingsSchema.shape).flatMap(([key, schema]) => {
  const inner = unwrapped(schema);
  if (!(inner instanceof z.ZodMap && inner.valueType instanceof z.ZodObject)) return [fieldOf([key], schema)];
  return Object.entries(inner.valueType.shape).map(([name, value]) => fieldOf([key, ANY_NAME, name], value));
});

function unwrapped(schema: z.core.$ZodType): z.core.$ZodType {
  if (schema instanceof z.ZodPipe) return unwrapped(schema.out);
  const isWrapper =
    schema instanceof z.ZodOptional || schema instanceof z.ZodDefault || schema instanceof z.ZodPrefault;
  return isWrapper ? unwrapped(schema.unwrap()) : schema;
}

function fieldOf(path: string[], schema: z.ZodType): SettingField {
  const [inner, absent] = [unwrapped(schema), schema.safeParse(undefined)];
  // Even a switch: `sandbox` decides what a run can reach on the server.
  const kind = path[0] === "runners" ? "secret" : kindOf(inner);
  const bound = (side: "minValue" | "maxValue"): number | null =>
    inner instanceof z.ZodNumber && Number.isFinite(inner[side]) ? inner[side] : null;
  return {
    key: path.filter((part) => part !== ANY_NAME).join(".") as SettingKey,
    path,
    kind,
    required: !absent.success,
    default: kind === "secret" ? null : ((absent.data as OptionValue | undefined) ?? null),
    min: bound("minValue"),
    max: bound("maxValue"),
  };
}

function kindOf(schema: z.core.$ZodType): SettingField["kind"] {
  if (schema instanceof z.ZodNumber) return schema.isInt ? "integer" : "number";
  if (schema instanceof z.ZodBoolean) return "switch";
  return schema === plainText ? "text" : "secret";
}

export function fieldAt(path: readonly string[]): SettingField | undefined {
  return SETTING_FIELDS.find(
    (field) =>
      field.path.length === path.length && field.path.every((part, at) => part === ANY_NAME || part === path[at]),
  );
}

export type WrittenSetting<Value> = { path: string[]; value: Value };

/** The keys that a valid file sets. */
export function settingsIn(written: Table): { open: WrittenSetting<OptionValue>[]; secret: WrittenSetting<unknown>[] } {
  const walk = (value: unknown, path: string[]): WrittenSetting<unknown>[] => {
    if (fieldAt(path)) return [{ path, value }];
    return isTable(value) ? Object.entries(value).flatMap(([key, inner]) => walk(inner, [...path, key])) : [];
  };
  const all = walk(written, []);
  const isSecret = ({ path }: WrittenSetting<unknown>): boolean => fieldAt(path)!.kind === "secret";
  return { open: all.filter((one) => !isSecret(one)) as WrittenSetting<OptionValue>[], secret: all.filter(isSecret) };
}
