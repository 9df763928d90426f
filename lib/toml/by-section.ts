import { groupBy } from "@/lib/common/collections";
import { appendTables, rewrite, type TomlEdit } from "./rewrite";
import { applySplices, type Range, type Splice } from "./splice";

const HEADER = /(?:^\r?\n)?^[ \t]*\[([^\]\n]*)\]/gm;

/**
 * The quick way to edit a large document: find each table by its header line and rewrite only that stretch.
 * It is a guess (a "header" may be inside a string, a table may have none), so the caller must verify the result.
 * It stays because `editToml` does that with a whole parse, and outlining 10,000 rows would hold up every save.
 */
export function rewriteBySection(text: string, edits: readonly TomlEdit[], lineEnd: string): string {
  const wanted = new Set(edits.flatMap(({ path }) => [path.join("."), path.slice(0, -1).join(".")]));
  const sections = new Map<string, Range>();
  let open: [name: string, start: number] | undefined;
  for (const { 1: header, index } of text.matchAll(HEADER)) {
    if (open) sections.set(open[0], [open[1], index]);
    const name = /[\s"']/.test(header!) ? header!.replaceAll(/[\s"']/g, "") : header!;
    open = wanted.has(name) ? [name, index] : undefined;
  }
  if (open) sections.set(open[0], [open[1], text.length]);
  const tableOf = ({ op, path }: TomlEdit): string =>
    (op === "delete" && sections.has(path.join(".")) ? path : path.slice(0, -1)).join(".");

  const splices: Splice[] = [];
  const newTables: string[] = [];
  for (const [table, group] of groupBy(edits, tableOf)) {
    const range = sections.get(table);
    if (!range) newTables.push(rewrite("", group, lineEnd));
    else {
      // The extra line end lets a deleted table take the blank line before it along.
      const rewritten = rewrite(`\n${text.slice(...range)}`, group, lineEnd).slice(1);
      splices.push({ start: range[0], end: range[1], text: rewritten });
    }
  }
  return appendTables(applySplices(text, splices), newTables, lineEnd);
}
