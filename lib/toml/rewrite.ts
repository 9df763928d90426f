import { groupBy } from "@/lib/common/collections";
import { Outline, pathKey, sequenceOf, type Container } from "./outline";
import { layOutValue, renderKey, renderTable, renderValue } from "./render";
import { appendItems, removeItems } from "./sequence";
import { applySplices, cut, indentBefore, insertAt, lineStart, nextLine, type Splice } from "./splice";

type Path = readonly string[];
type SetEdit = { op: "set"; path: Path; value: unknown };
export type TomlEdit =
  | SetEdit
  | { op: "delete"; path: Path }
  /** Edits an existing array item by item, so that its comments stay. `remove` holds indexes. */
  | { op: "items"; path: Path; remove: ReadonlySet<number>; append: readonly unknown[] };

/** Makes the edits by splicing the text. Removals go first, so that commas can be worked out one step at a time. */
export function rewrite(text: string, edits: readonly TomlEdit[], lineEnd: string): string {
  const outline = new Outline(text);
  const removals = removalSplices(text, outline, edits);
  const shorter = applySplices(text, removals);
  return write(shorter, removals.length > 0 ? new Outline(shorter) : outline, edits, lineEnd);
}

/** Puts new tables at the end of a document, after a blank line. */
export function appendTables(text: string, tables: readonly string[], lineEnd: string): string {
  if (tables.length === 0) return text;
  const gap = text === "" ? "" : text.endsWith("\n") ? lineEnd : lineEnd + lineEnd;
  return text + gap + tables.join(lineEnd);
}

function removalSplices(text: string, outline: Outline, edits: readonly TomlEdit[]): Splice[] {
  const deleted = new Set(edits.filter(({ op }) => op === "delete").map(({ path }) => pathKey(path)));
  const isDeleted = (path: Path): boolean => path.some((_, index) => deleted.has(pathKey(path.slice(0, index + 1))));
  const splices: Splice[] = [];

  for (const { path, node } of outline.tables.values()) {
    if (node.type !== "TOMLTable" || !isDeleted(path)) continue;
    const start = lineStart(text, node.range[0]);
    const blankLineBefore = /\n(\r?\n)$/.exec(text.slice(Math.max(0, start - 3), start))?.[1] ?? "";
    splices.push({ start: start - blankLineBefore.length, end: nextLine(text, node.range[1]), text: "" });
  }
  const entries = [...outline.entries.values()].filter(
    (entry) => isDeleted(entry.path) && !isDeleted(entry.containerPath),
  );
  for (const [container, gone] of groupBy(entries, (entry) => entry.container)) {
    const nodes = new Set(gone.map(({ node }) => node));
    if (container.type !== "TOMLInlineTable") for (const node of nodes) splices.push(cut(text, node.range));
    else splices.push(...removeItems(text, sequenceOf(container), (index) => nodes.has(container.body[index]!)));
  }
  for (const edit of edits) {
    const array = outline.entries.get(pathKey(edit.path))?.node.value;
    if (edit.op !== "items" || array?.type !== "TOMLArray") continue;
    splices.push(...removeItems(text, sequenceOf(array), (index) => edit.remove.has(index)));
  }
  return splices;
}

function write(text: string, outline: Outline, edits: readonly TomlEdit[], lineEnd: string): string {
  const splices: Splice[] = [];
  const newKeys: SetEdit[] = [];
  for (const edit of edits) {
    const value = outline.entries.get(pathKey(edit.path))?.node.value;
    const replace = (replacement: unknown): void => {
      splices.push({ start: value!.range[0], end: value!.range[1], text: layOutValue(replacement, lineEnd) });
    };
    if (edit.op === "set" && value) replace(edit.value);
    else if (edit.op === "set") newKeys.push(edit);
    else if (edit.op === "items" && edit.append.length > 0 && value?.type === "TOMLArray") {
      if (text.slice(...value.range) === "[]") replace(edit.append);
      else splices.push(...appendItems(text, sequenceOf(value), edit.append.map(renderValue), lineEnd));
    }
  }

  const newTables: string[] = [];
  for (const [spot, group] of groupBy(newKeys, ({ path }) => placeFor(outline, path))) {
    if (typeof spot === "string") {
      const entries = group.map(({ path, value }): [string, unknown] => [path.at(-1)!, value]);
      newTables.push(renderTable(group[0]!.path.slice(0, -1), entries, lineEnd));
    } else splices.push(...addKeys(text, spot.node, spot.path, group, lineEnd));
  }
  return appendTables(applySplices(text, splices), newTables, lineEnd);
}

/** The written table that must take a new key or, if the key needs a new header, a name for that header. */
function placeFor(outline: Outline, path: Path): { path: Path; node: Container } | string {
  const parent = pathKey(path.slice(0, -1));
  const dotted = outline.lastDotted.get(parent);
  const direct = outline.tables.get(dotted ? pathKey(dotted.containerPath) : parent);
  if (direct) return direct;
  // An inline table is closed: nothing inside it can be given a header later.
  for (let length = path.length - 2; length > 0; length--) {
    const outer = outline.tables.get(pathKey(path.slice(0, length)));
    if (outer?.node.type === "TOMLInlineTable") return outer;
  }
  return parent;
}

function addKeys(text: string, table: Container, tablePath: Path, edits: SetEdit[], lineEnd: string): Splice[] {
  const lines = edits.map(
    ({ path, value }) => `${renderKey(path.slice(tablePath.length))} = ${layOutValue(value, lineEnd)}`,
  );
  if (table.type === "TOMLInlineTable") return appendItems(text, sequenceOf(table), lines, lineEnd);
  const last =
    table.body.findLast((node) => node.type === "TOMLKeyValue") ?? (table.type === "TOMLTable" ? table : null);
  const position = last ? nextLine(text, last.range[1]) : 0;
  const indent = (last && indentBefore(text, last.range[0])) ?? "";
  const opening = position > 0 && text[position - 1] !== "\n" ? lineEnd : "";
  return [insertAt(position, opening + lines.map((line) => indent + line + lineEnd).join(""))];
}
