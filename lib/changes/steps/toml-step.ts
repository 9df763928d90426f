import { isDeepStrictEqual } from "node:util";
import { LIMITS } from "@/lib/common/limits";
import { fileRefusals } from "@/lib/files/refusals";
import { CONFIG_PATHS, entriesOf } from "@/lib/home/config-file";
import type { PairEdit } from "@/lib/policy/edits";
import { entryKey, PAIR_LISTS, type PairList } from "@/lib/policy/rules";
import { editToml, type TomlEdit } from "@/lib/toml/edit";
import { toJson } from "@/lib/toml/json";
import { isTable, parseToml, valueAt, type Table } from "@/lib/toml/parse";
import { renderKey } from "@/lib/toml/render";
import type { TomlStep, ValueChange } from "./step";

/** The file's text after a step, and the keys that were left alone because they no longer hold the old value. */
type Applied = { text: string; conflicts: string[] };

// A step is rehearsed before it runs, nearly always on the same text.
const rehearsed = new WeakMap<TomlStep, { source: string; applied: Applied }>();

export function applyTomlStep(step: TomlStep, source: string): Applied {
  if (rehearsed.get(step)?.source !== source) rehearsed.set(step, { source, applied: apply(step, source) });
  return rehearsed.get(step)!.applied;
}

function apply({ file, values, pairs }: TomlStep, source: string): Applied {
  const table = parseToml(file, source);
  const edits: TomlEdit[] = [];
  const conflicts: string[] = [];
  for (const change of values) {
    const current = toJson(valueAt(table, change.path));
    if (isDeepStrictEqual(current, change.after)) continue;
    if (isDeepStrictEqual(current, change.before)) edits.push(...valueEdits(change));
    else conflicts.push(`${file}: ${renderKey(change.path)}`);
  }
  for (const list of PAIR_LISTS) edits.push(...listEdits(table, list, pairs));
  const text = editToml(file, source, edits);
  if (Buffer.byteLength(text) > LIMITS.fileBytes) throw fileRefusals.file_too_large({ file });
  return { text, conflicts };
}

function valueEdits({ path, before, after }: ValueChange): TomlEdit[] {
  if (after === null) return [{ op: "delete", path }];
  if (before !== null || !isTable(after)) return [{ op: "set", path, value: after }];
  return Object.entries(after).map(([key, value]) => ({ op: "set", path: [...path, key], value }));
}

function listEdits(table: Table, list: PairList, pairs: PairEdit[]): TomlEdit[] {
  const changes = pairs.filter((edit) => edit.list === list);
  const path = CONFIG_PATHS[list];
  const written = toJson(valueAt(table, path));
  const entries = entriesOf(written);
  const keys = entries.map((entry) => entryKey(list, entry));
  const unwanted = new Set(changes.filter(({ after }) => !after).map(({ entry }) => entryKey(list, entry)));
  const remove = new Set(keys.flatMap((key, index) => (unwanted.has(key) ? [index] : [])));
  const append = changes
    .filter(({ entry, after }) => after && !keys.includes(entryKey(list, entry)))
    .map(({ entry }) => entry);
  if (remove.size + append.length === 0) return [];
  if (Array.isArray(written)) return [{ op: "items", path, remove, append }];
  return [{ op: "set", path, value: [...entries.filter((_, index) => !remove.has(index)), ...append] }];
}
