import { groupBy } from "@/lib/common/collections";
import { Refusal } from "@/lib/common/refusal";
import type { Text } from "@/lib/common/text";
import type { Agent, Snapshot } from "@/lib/home/snapshot";
import { agentsIn } from "@/lib/policy/edits";
import { nameResolver } from "@/lib/policy/names";
import { managerId } from "@/lib/policy/org";
import { Draft } from "../agents/draft";
import { agentRefusals } from "../agents/refusals";
import { unresolvedName } from "../agents/resolve-name";
import { faultsOf, outcomeOf, type Outcome } from "../changes/outcome";
import type { Proposal } from "../changes/proposal";
import { removedIds } from "../changes/removed-ids";
import type { Context } from "../operation";
import { isExportOf, unescapeFormula, valueOf } from "./csv-cells";
import type { Column } from "./csv-columns";
import { ignoredNotices, lookalikeNotices, summaryNotice } from "./notices";
import { Problems } from "./problems";
import { readCsv, type CsvRow } from "./read-csv";
import { importRefusals } from "./refusals";

type Agents = ReadonlyMap<string, Agent>;
const LINES_NAMED = 50;

/** The edits that make the org say what a file says. Agents and columns that the file leaves out stay as they are. */
export async function planCsv(
  { runtime, t }: Context,
  snapshot: Snapshot,
  { file, reuse_id }: { file: Uint8Array; reuse_id: boolean },
): Promise<Proposal> {
  const { rows, ignored } = readCsv(file);
  const draft = new Draft(snapshot);
  const agents = snapshot.agents({ fresh: true });
  const problems = new Problems();
  const rowOf = rowsById(rows, agents, problems);
  const managerOf = managerResolver(agents, rowOf);

  for (const [id, row] of rowOf) {
    problems.attempt(row.line, atLines([row.line]), () => {
      if (row.hasExtraCells) throw importRefusals.extra_cells();
      const agent = agents.get(id);
      const manager = changed(row, "reports_to", agent);
      const fields = {
        display_name: changed(row, "display_name", agent) || undefined,
        reports_to: manager && managerOf(manager),
        department: changed(row, "department", agent),
      };
      if (!agent) draft.create(id, fields);
      else draft.update(id, fields);
    });
  }
  const outcome = outcomeOf(snapshot, draft);
  addPlacementFaults(draft, outcome, rowOf, problems);
  problems.throwIfAny(t);

  // Asked last and by itself, so that the admin confirms a file that is otherwise ready.
  const added = [...rowOf].filter(([id]) => !agents.has(id));
  const removed = reuse_id ? new Set<string>() : await removedIds(runtime);
  for (const [id, { line }] of added)
    if (removed.has(id)) problems.add(line, atLines([line]), agentRefusals.id_was_removed({ id }));
  problems.throwIfAny(t);

  const { notices = [], ...proposal } = draft.propose("import_csv");
  const summary = summaryNotice(rowOf.size, added.length, agentsIn(draft.edits).length - added.length);
  const lookalikes = lookalikeNotices(snapshot.requireOrg(), outcome.org!);
  return { ...proposal, notices: [summary, ...ignoredNotices(ignored), ...lookalikes, ...notices] };
}

function rowsById(rows: readonly CsvRow[], agents: Agents, problems: Problems): Map<string, CsvRow> {
  const idOf = ({ cells }: CsvRow): string => {
    const exact = unescapeFormula(cells.id ?? "");
    return agents.has(exact) ? exact : valueOf(cells.id ?? "");
  };
  const rowOf = new Map<string, CsvRow>();
  for (const [id, group] of groupBy(rows, idOf)) {
    const lines = group.map(({ line }) => line);
    if (id === "" && !agents.has(id))
      for (const line of lines) problems.add(line, atLines([line]), importRefusals.missing_id());
    else rowOf.set(id, group[0]!);
    if (id && lines.length > 1) problems.add(lines[0]!, atLines(lines), importRefusals.duplicate_id({ id }));
  }
  return rowOf;
}

/** A cell's value, or undefined if the file does not change it. */
function changed({ cells }: CsvRow, column: Exclude<Column, "id">, agent: Agent | undefined): string | undefined {
  const cell = cells[column];
  // A line that stops short may mean "empty" or "as it is", and here the two differ.
  if (cell === null && column !== "display_name" && agent?.[column]) throw importRefusals.missing_cell({ column });
  if (typeof cell !== "string") return undefined;
  const value = valueOf(cell);
  return agent && (isExportOf(cell, agent[column]) || value === agent[column]) ? undefined : value;
}

/** Goes by the names as they will be after the import, so a manager may be new, renamed or further down the file. */
function managerResolver(agents: Agents, rowOf: ReadonlyMap<string, CsvRow>): (typed: string) => string {
  const resolve = nameResolver(
    (id) => agents.has(id) || rowOf.has(id),
    () =>
      [...new Set([...agents.keys(), ...rowOf.keys()])].map((id) => {
        const { name = id, display_name = id } = agents.get(id) ?? {};
        return { id, name, display_name: valueOf(rowOf.get(id)?.cells.display_name ?? "") || display_name };
      }),
  );
  // Thousands of rows may give a name that thousands have.
  const answers = new Map<string, string[]>();
  return (typed) => {
    if (!answers.has(typed)) answers.set(typed, managerId(typed) === "" ? [""] : resolve(typed));
    const matches = answers.get(typed)!;
    if (matches.length === 1) return matches[0]!;
    const { code, text } = unresolvedName(typed, matches);
    throw new Refusal(code, 422, { en: `Check the manager. ${text.en}`, zh: `請檢查直屬主管。${text.zh}` });
  };
}

/** The pipeline would find these too, but only the first, and without its line. */
function addPlacementFaults(
  { snapshot, edits }: Draft,
  outcome: Outcome,
  rowOf: ReadonlyMap<string, CsvRow>,
  problems: Problems,
): void {
  for (const fault of faultsOf(snapshot, outcome, edits)) {
    // Every manager was found, so a missing one is a row that has a fault of its own.
    if (fault.code === "dangling_manager") continue;
    const { agents } = fault.details as { agents?: string[] };
    if (!agents) throw fault;
    const linesOf = (ids: string[]): number[] => ids.flatMap((id) => rowOf.get(id)?.line ?? []);
    const own = linesOf(agents).sort((a, b) => a - b);
    const lines = own.length > 0 ? own : linesOf(outcome.org!.walkUp(agents[0]!)).slice(0, 1);
    problems.add(lines[0] ?? 0, atLines(lines), fault);
  }
}

function atLines(lines: readonly number[]): Text {
  const listed = (separator: string): string =>
    lines.slice(0, LINES_NAMED).join(separator) + (lines.length > LINES_NAMED ? "…" : "");
  return { en: `${lines.length === 1 ? "Line" : "Lines"} ${listed(", ")}`, zh: `第 ${listed("、")} 行` };
}
