import { isDeepStrictEqual } from "node:util";
import { groupBy } from "@/lib/common/collections";
import { fileRefusals } from "@/lib/files/refusals";
import { rewriteBySection } from "./by-section";
import { isTable, parseToml, type Table } from "./parse";
import { renderKey, renderValue } from "./render";
import { rewrite, type TomlEdit } from "./rewrite";

export type { TomlEdit };

const BOM = "\uFEFF";

/**
 * Changes values in a TOML document and leaves every other byte alone: comments, order, `12.0`, line ends, BOM.
 * The result is parsed again, and is returned only if it differs from the original by exactly these edits.
 */
export function editToml(file: string, text: string, edits: readonly TomlEdit[]): string {
  const original = parseToml(file, text);
  if (edits.length === 0) return text;
  const bom = text.startsWith(BOM) ? BOM : "";
  const lineEnd = /\r?\n/.exec(text)?.[0] ?? "\n";
  // A key at the top is under no header.
  const strategies = edits.every(({ path }) => path.length > 1) ? [rewriteBySection, rewrite] : [rewrite];
  for (const strategy of strategies) {
    try {
      const result = bom + strategy(text.slice(bom.length), edits, lineEnd);
      if (differsOnlyBy(original, parseToml(file, result), edits, 0)) return result;
    } catch {
      // A wrong guess can end in text that does not parse. The next strategy, or the refusal, follows.
    }
  }
  throw fileRefusals.file_not_editable({ file, key: renderKey(edits[0]!.path) });
}

function differsOnlyBy(before: unknown, after: unknown, edits: readonly TomlEdit[], depth: number): boolean {
  const own = edits.find(({ path }) => path.length === depth);
  if (own?.op === "delete") return after === undefined;
  if (own?.op === "set") return renderValue(after) === renderValue(own.value);
  if (own) {
    const remaining = (before as unknown[]).filter((_, index) => !own.remove.has(index));
    return renderValue(after) === renderValue([...remaining, ...own.append]);
  }
  // A table comes with its first key and may go with its last.
  const [was, is] = [before ?? Object.create(null), after ?? Object.create(null)] as [Table, Table];
  if (!isTable(was) || !isTable(is)) return false;
  const byKey = groupBy(edits, ({ path }) => path[depth]!);
  return (
    isSameTable(was, is, byKey) &&
    [...byKey].every(([key, inner]) => differsOnlyBy(was[key], is[key], inner, depth + 1))
  );
}

/** `isDeepStrictEqual` alone would cost more than the parse, on 10,000 small tables. */
function isSameTable(before: Table, after: Table, except?: ReadonlyMap<string, unknown>): boolean {
  let unmatched = Object.keys(after).length;
  for (const key of except?.keys() ?? []) if (key in after) unmatched--;
  for (const key of Object.keys(before)) {
    if (except?.has(key)) continue;
    const [was, is] = [before[key], after[key]];
    if (was !== is && !(isTable(was) && isTable(is) ? isSameTable(was, is) : isDeepStrictEqual(was, is))) return false;
    unmatched--;
  }
  return unmatched === 0;
}
