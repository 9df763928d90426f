import { faultsOf, outcomeOf, type Outcome } from "@/lib/changes/outcome";
import type { Proposal } from "@/lib/changes/proposal";
import { removedIds } from "@/lib/changes/removed-ids";
import { valueOf } from "@/lib/core/csv-cells";
import type { Context } from "@/lib/core/operation";
import type { Snapshot } from "@/lib/home/snapshot";
import { Draft } from "@/lib/operations/agents/draft";
import { agentRefusals } from "@/lib/operations/agents/refusals";
import { agentsIn } from "@/lib/policy/edits";
import { ignoredNotices, lookalikeNotices, lowerCaseNotices, summaryNotice } from "./notices";
import { onLines, Problems } from "./problems";
import { readCsv, type CsvRow } from "./read-csv";
import { importRefusals } from "./refusals";
import { rowsById } from "./row-ids";
import { RowValues } from "./row-values";

/** The edits that make the org say what a file says. Agents and columns that the file leaves out stay as they are. */
export async function planCsv(
  { instance, t }: Context,
  snapshot: Snapshot,
  { file, reuse_id }: { file: Uint8Array; reuse_id: boolean },
): Promise<Proposal> {
  const { rows, ignored } = readCsv(file);
  const draft = new Draft(snapshot);
  const agents = snapshot.agents({ fresh: true });
  const problems = new Problems();
  const rowOf = rowsById(rows, agents, problems);
  const values = new RowValues(snapshot.requireOrg(), agents, rowOf);

  for (const [id, row] of rowOf) {
    // Each cell is tried by itself, so that one fault of a line does not hide the next.
    const attempt = <Value>(step: () => Value): Value | undefined => problems.attempt(onLines([row.line]), step);
    if (row.hasExtraCells) {
      problems.add(onLines([row.line]), importRefusals.extra_cells());
      continue;
    }
    const agent = agents.get(id);
    const fields = {
      display_name: attempt(() => values.displayName(row, agent)),
      reports_to: attempt(() => values.manager(row, agent)),
      department: attempt(() => values.department(row, agent)),
    };
    attempt(() => (agent ? draft.update(id, fields) : draft.create(id, fields)));
  }
  const outcome = outcomeOf(snapshot, draft);
  addPlacementFaults(draft, outcome, rowOf, problems);
  problems.throwIfAny(t);

  // Asked last and by itself, so that the admin confirms a file that is otherwise ready.
  const added = [...rowOf].filter(([id]) => !agents.has(id));
  const removed = reuse_id ? new Set<string>() : await removedIds(instance);
  for (const [id, { line }] of added)
    if (removed.has(id)) problems.add(onLines([line]), agentRefusals.id_was_removed({ id }));
  problems.throwIfAny(t);

  const { notices = [], ...proposal } = draft.propose("import_csv");
  const summary = summaryNotice(rowOf.size, added.length, agentsIn(draft.edits).length - added.length);
  const lookalikes = lookalikeNotices(snapshot.requireOrg(), outcome.org!);
  const lowered = lowerCaseNotices(
    added
      .map(([id, { cells }]) => ({ id, written: valueOf(cells.id ?? "") }))
      .filter(({ id, written }) => id !== written),
  );
  return { ...proposal, notices: [summary, ...ignoredNotices(ignored), ...lowered, ...lookalikes, ...notices] };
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
    problems.add(onLines(lines), fault);
  }
}
