import { fileRefusals } from "@/lib/files/refusals";
import { isTable, parseToml, valueAt, type Table } from "@/lib/toml/parse";
import { renderKey } from "@/lib/toml/render";

export type KeyPath = string[];

/**
 * Enough of a TOML file to tell later that it was cut short, and none of its values:
 * the keys whose loss would change what is allowed, and its first and last keys.
 */
type Outline = { limits: KeyPath[]; first: KeyPath; last: KeyPath };

/** A file's meaning, and its outline as JSON. It has no outline if losing it would not matter. */
export type Outlined<Value> = { value: Value; outline?: string };

/** Throws if the text is less than a file with the outline `expected` should have. */
export type ReadExpected<Value> = (text: string | null, expected: string | undefined) => Outlined<Value>;

/** For a file that only has to be there. */
export const PRESENT = JSON.stringify({ limits: [], first: [], last: [] } satisfies Outline);

export function isBlank(text: string | null): boolean {
  return !/^[ \t\uFEFF]*[^\s#]/m.test(text ?? "");
}

export function vanished(file: string, text: string | null): Error {
  return text === null ? fileRefusals.file_missing({ file }) : fileRefusals.file_emptied({ file });
}

/** A half-written file begins as before and lacks its end. Any other that lacks a limit was edited, which is obeyed. */
export function parseWhole(file: string, text: string | null, expected: string | undefined): Table {
  const table = parseToml(file, text ?? "");
  if (expected === undefined) return table;
  if (isBlank(text)) throw vanished(file, text);
  const { limits, first, last } = JSON.parse(expected) as Outline;
  const lacks = (path: KeyPath): boolean => valueAt(table, path) === undefined;
  const beginsAsBefore = keyAt(table, 0).every((key, depth) => key === first[depth]);
  const lost = beginsAsBefore && lacks(last) && limits.find(lacks);
  if (lost && !isCommentedOut(text!, lost.at(-1)!)) throw fileRefusals.file_cut({ file, key: renderKey(lost) });
  return table;
}

/** Whether the comments at the end of a text set this key. No cut turns a line into a comment. */
export function isCommentedOut(text: string, key: string): boolean {
  const lines = text.split("\n");
  const closing = lines.slice(lines.findLastIndex((line) => !isBlank(line)) + 1);
  return closing.some((line) => line.replaceAll(/[\s#]/g, "").startsWith(`${key}=`));
}

export function outlineOf(table: Table, limits: KeyPath[]): string | undefined {
  const [first, last] = [keyAt(table, 0), keyAt(table, -1)];
  return last.length > 0 ? JSON.stringify({ limits, first, last } satisfies Outline) : undefined;
}

function keyAt(value: unknown, end: 0 | -1): KeyPath {
  if (!isTable(value)) return [];
  // An object lists keys that are numbers first, wherever they were written.
  const key = Object.keys(value)
    .filter((name) => !/^\d+$/.test(name))
    .at(end);
  return key === undefined ? [] : [key, ...keyAt(value[key], end)];
}
