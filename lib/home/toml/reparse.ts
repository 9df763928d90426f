import { isDeepStrictEqual } from "node:util";
import type { TomlTable } from "smol-toml";

export type Parsed = { text: string; table: TomlTable };

const ROW_HEADER = /^\[([\w-]+)\.([\w-]+)\]\r?\n/;
const MULTILINE_QUOTES = /"""|'''/;

/**
 * What `parse(text)` would give, if `text` differs from a known document only under one `[group.name]` header.
 * Otherwise, or in any doubt, undefined. A move then costs one row's parse, however large org.toml is.
 *
 * The shortcut is exact. Outside multi-line strings, a stretch that parses alone from a header on is a whole section;
 * and if the old one gave all of its table, then nothing elsewhere can add to the new one or clash with it.
 */
export function reparse(known: Parsed, text: string, parse: (text: string) => TomlTable): TomlTable | undefined {
  const shared = text.slice(0, sharedLength(known.text, text));
  const start = shared.lastIndexOf("\n[") + 1;
  const [, group, name] = ROW_HEADER.exec(shared.slice(start)) ?? [];
  if (!group || !name || Array.isArray(known.table[group]) || MULTILINE_QUOTES.test(shared)) return undefined;
  const [was, is] = [sectionAt(known.text, start), sectionAt(text, start)];
  if (known.text.slice(start + was.length) !== text.slice(start + is.length)) return undefined;

  const rowOf = (table: TomlTable): unknown => (table[group] as TomlTable)[name];
  try {
    if (!isDeepStrictEqual(rowOf(parse(was)), rowOf(known.table))) return undefined;
    // The copy lets go of the whole text, which a slice of it would keep alive for as long as the row stays.
    const row = rowOf(parse(structuredClone(is)));
    return replacing(known.table, group, replacing(known.table[group] as TomlTable, name, row));
  } catch {
    return undefined;
  }
}

function sharedLength(one: string, other: string): number {
  let length = 0;
  while (length < one.length && one.charCodeAt(length) === other.charCodeAt(length)) length++;
  return length;
}

/** From a header up to the next line that could be one. */
function sectionAt(text: string, start: number): string {
  const rest = text.slice(start);
  return rest.slice(0, rest.search(/\n[^\S\n]*\[/) + 1 || undefined);
}

function replacing(table: TomlTable, key: string, value: unknown): TomlTable {
  return Object.assign(Object.create(null), table, { [key]: value });
}
