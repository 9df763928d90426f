import { Refusal } from "@/lib/common/refusal";
import { isExportOf, isFormulaError, saysNone, valueOf } from "@/lib/core/csv-cells";
import { unresolvedName } from "@/lib/home/resolve-name";
import type { Agent } from "@/lib/home/snapshot";
import { nameResolver } from "@/lib/policy/names";
import { managerId, type Org } from "@/lib/policy/org";
import type { CsvRow } from "./read-csv";
import { importRefusals } from "./refusals";

/** Reads what a row says of its agent, which is undefined if new. Each answer is undefined if the field stays as it is. */
export class RowValues {
  readonly #resolve: (typed: string) => string[];
  /** Thousands of rows may give a name that thousands have. */
  readonly #matches = new Map<string, string[]>();

  constructor(
    readonly org: Org,
    agents: ReadonlyMap<string, Agent>,
    rowOf: ReadonlyMap<string, CsvRow>,
  ) {
    // Names are those that hold after the import, so a manager may be new, renamed or further down the file.
    this.#resolve = nameResolver(
      (id) => agents.has(id) || rowOf.has(id),
      () =>
        [...new Set([...agents.keys(), ...rowOf.keys()])].map((id) => {
          const { name = id, display_name = id } = agents.get(id) ?? {};
          return { id, name, display_name: valueOf(rowOf.get(id)?.cells.display_name ?? "") || display_name };
        }),
    );
  }

  displayName(row: CsvRow, agent?: Agent): string | undefined {
    return changed(row, "display_name", agent) || undefined;
  }

  department(row: CsvRow, agent?: Agent): string | undefined {
    const typed = changed(row, "department", agent);
    // Taken as a name, a dash would put everyone who has one in a department together.
    return typed && saysNone(typed) && this.org.membersOf(typed).length === 0 ? "" : typed;
  }

  manager(row: CsvRow, agent?: Agent): string | undefined {
    const typed = changed(row, "reports_to", agent);
    const id = typed && this.#managerCalled(typed);
    const name = valueOf(row.cells.manager_name ?? "");
    if (saysNone(name)) return id;
    const given = id ?? agent?.reports_to;
    if (!given) return this.#managerCalled(name);
    // A name that nobody has is only a label for the id. One that means someone else is half an edit.
    const named = this.#everyoneCalled(name);
    if (named.length > 0 && !named.includes(given)) throw importRefusals.managers_differ({ id: given, name });
    return id;
  }

  #managerCalled(typed: string): string {
    if (managerId(typed) === "") return "";
    const matches = this.#everyoneCalled(typed);
    if (matches.length === 1) return matches[0]!;
    if (matches.length === 0 && saysNone(typed)) return "";
    const { code, text } = unresolvedName(typed, matches);
    throw new Refusal(code, 422, { en: `Check the manager. ${text.en}`, zh: `請檢查直屬主管。${text.zh}` });
  }

  #everyoneCalled(typed: string): string[] {
    if (!this.#matches.has(typed)) this.#matches.set(typed, this.#resolve(typed));
    return this.#matches.get(typed)!;
  }
}

function changed(
  { cells }: CsvRow,
  column: "display_name" | "reports_to" | "department",
  agent?: Agent,
): string | undefined {
  const cell = cells[column];
  // A line that stops short may mean "empty" or "as it is", and here the two differ.
  if (cell === null && column !== "display_name" && agent?.[column]) throw importRefusals.missing_cell({ column });
  if (typeof cell !== "string") return undefined;
  const value = valueOf(cell);
  if (agent && (isExportOf(cell, agent[column]) || value === agent[column])) return undefined;
  if (isFormulaError(value)) throw importRefusals.formula_error({ column, value });
  return value;
}
