import { isDeepStrictEqual } from "node:util";
import type { TomlTable } from "smol-toml";

export type Parsed = { text: string; table: TomlTable };
type Parse = (text: string) => TomlTable;

const HEADER_LINE = /^[^\S\n]*\[.*/gm;
const ROW_HEADER = /^\[([\w-]+)\.[\w-]+\]$/;
const MULTILINE_QUOTES = /"""|'''/;
const LONGEST_STRETCH = 8 * 1024;

/**
 * What `parse(text)` would give, if `text` differs from a known document only in a few neighbouring `[group.name]`
 * rows. Otherwise, or in any doubt, undefined. An edit then costs those rows' parse, however large org.toml is.
 *
 * The shortcut is exact. Outside multi-line strings, a stretch that parses alone from a header on is whole sections;
 * and if the old stretch gave all of its rows' values, then nothing elsewhere can add to the new one or clash with it.
 */
export function reparse(known: Parsed, text: string, parse: Parse): TomlTable | undefined {
  const { before, was, is, after } = splitAroundChange(known.text, text);
  if (was.length + is.length > LONGEST_STRETCH || MULTILINE_QUOTES.test(before)) return undefined;
  const group = groupOf(was);
  if (group === undefined || group !== groupOf(is)) return undefined;
  let old: TomlTable, fresh: TomlTable;
  try {
    old = parse(was)[group] as TomlTable;
    // The copy lets go of the whole text, which a slice of it would keep alive for as long as a row stays.
    fresh = parse(structuredClone(is))[group] as TomlTable;
  } catch {
    return undefined;
  }
  const rows = replaceRows(known.table[group] as TomlTable, old, fresh, after === "");
  return rows && Object.assign(Object.create(null), known.table, { [group]: rows });
}

/** Cuts both texts at the nearest headers that they share on either side of what differs. */
function splitAroundChange(one: string, other: string): Record<"before" | "was" | "is" | "after", string> {
  const shorter = Math.min(one.length, other.length);
  let [head, tail] = [0, 0];
  while (head < shorter && one.charCodeAt(head) === other.charCodeAt(head)) head++;
  while (head + tail < shorter && one.charCodeAt(one.length - tail - 1) === other.charCodeAt(other.length - tail - 1))
    tail++;
  const sharedLines = one.slice(0, one.slice(0, head).lastIndexOf("\n") + 1);
  const start = sharedLines.lastIndexOf("\n[") + 1;
  const after = one.slice(one.indexOf("\n[", one.length - tail) + 1 || one.length);
  const middle = (text: string): string => text.slice(start, text.length - after.length);
  return { before: one.slice(0, start), was: middle(one), is: middle(other), after };
}

/** The group, if all of a stretch's headers are plain rows of the same one. */
function groupOf(stretch: string): string | undefined {
  const groups = new Set(stretch.match(HEADER_LINE)?.map((line) => ROW_HEADER.exec(line)?.[1]));
  return groups.size === 1 && stretch.startsWith("[") ? [...groups][0] : undefined;
}

function replaceRows(all: TomlTable, old: TomlTable, fresh: TomlTable, isLast: boolean): TomlTable | undefined {
  const [oldNames, freshNames] = [Object.keys(old), Object.keys(fresh)];
  if (Array.isArray(all) || !oldNames.every((name) => isDeepStrictEqual(old[name], all[name]))) return undefined;
  // Assigning keeps the order of the file only if new rows come at its very end.
  const added = isLast ? freshNames.filter((name) => !(name in all)) : [];
  if (!isDeepStrictEqual(freshNames, [...oldNames.filter((name) => name in fresh), ...added])) return undefined;
  const rows: TomlTable = Object.assign(Object.create(null), all, fresh);
  for (const name of oldNames) if (!(name in fresh)) delete rows[name];
  return rows;
}
