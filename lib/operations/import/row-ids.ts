import { groupBy, lazy } from "@/lib/common/collections";
import { unescapeFormula, valueOf } from "@/lib/core/csv-cells";
import type { Agent } from "@/lib/home/snapshot";
import { isNewAgentId } from "@/lib/policy/ids";
import { nameKey } from "@/lib/policy/names";
import { onLines, type Problems } from "./problems";
import type { CsvRow } from "./read-csv";
import { importRefusals } from "./refusals";

/** What Excel makes of an id such as mar-1 or 3-1. */
const EXCEL_DATE = /^\d{1,2}-(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)$/;

/** The row of each agent that a file is about, whether it exists or is new. */
export function rowsById(
  rows: readonly CsvRow[],
  agents: ReadonlyMap<string, Agent>,
  problems: Problems,
): Map<string, CsvRow> {
  const byKey = lazy(() => groupBy(agents.keys(), nameKey));
  function idOf(row: CsvRow): string {
    const [exact, written] = [unescapeFormula(row.cells.id ?? ""), valueOf(row.cells.id ?? "")];
    if (agents.has(exact)) return exact;
    if (agents.has(written) || isCaption(row)) return written;
    const key = nameKey(written).replaceAll(/\p{Cf}/gu, "");
    const alike = byKey().get(key);
    if (alike) return alike.length === 1 ? alike[0]! : written;
    return isNewAgentId(key) && !EXCEL_DATE.test(written) ? key : written;
  }

  const rowOf = new Map<string, CsvRow>();
  for (const [id, group] of groupBy(rows, idOf)) {
    const lines = group.map(({ line }) => line);
    if (id === "" && !agents.has(id))
      for (const line of lines) problems.add(onLines([line]), importRefusals.missing_id());
    else rowOf.set(id, group[0]!);
    if (id && lines.length > 1) problems.add(onLines(lines), importRefusals.duplicate_id({ id }));
  }

  // Excel opens 007 as the number 7 and saves it so, and importing that would make a second employee.
  for (const existing of agents.keys()) {
    const id = /^0+(\d+)$/.exec(existing)?.[1];
    const row = id && !agents.has(id) && !rowOf.has(existing) && rowOf.get(id);
    if (row) problems.add(onLines([row.line]), importRefusals.id_lost_zeros({ id, existing }));
  }
  return rowOf;
}

/** A total, or a heading such as "Sales" alone on its line. In lower case it would pass for an id. */
function isCaption({ cells: { id, ...others } }: CsvRow): boolean {
  const word = valueOf(id ?? "");
  const rest = Object.values(others);
  const isAlone = rest.length > 0 && rest.every((cell) => !cell?.trim());
  return /^(?:sub)?totals?$/i.test(word) || (isAlone && /^[a-z]+$/i.test(word));
}
