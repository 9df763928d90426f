import type { Preview } from "@/lib/changes/preview";
import { isRefusal } from "@/lib/common/refusal";
import type { ProblemDetails } from "@/lib/operations/import/problems";
import { ofType } from "@/lib/policy/edits";
import { failure } from "./operator";
import { printable, printTable } from "./print";

export function showEdits({ edits, edit_count }: Preview): void {
  const names = new Map(ofType(edits, "folder").map(({ id, after }) => [id, after?.display_name]));
  const rows = edits.flatMap((edit) => {
    if (edit.type === "field")
      return [["change", edit.id, `${edit.field}: ${edit.before || "-"} → ${edit.after || "-"}`]];
    if (edit.type !== "row" || !edit.after) return [];
    const { reports_to, department } = edit.after;
    const placement = `reports to ${reports_to || "nobody"}, ${department ? `department ${department}` : "no department"}`;
    return [
      [names.has(edit.id) ? "add" : "place", edit.id, [names.get(edit.id), placement].filter(Boolean).join(", ")],
    ];
  });
  if (rows.length > 0) printTable(rows);
  if (edit_count > edits.length) console.log("…and more.");
}

/** Rewords a refusal of many faults as one line each, and adds the flags that would settle them. */
export function listProblems(error: unknown, advice: string[] = []): never {
  if (!isRefusal(error)) throw error;
  const { problems = [], problem_count = 0 }: Partial<ProblemDetails> = error.details ?? {};
  const listed = problems.map(({ where, message }) => `  ${where}: ${message}`);
  const more = problem_count > problems.length ? [`  And ${problem_count - problems.length} more.`] : [];
  const lines = problems.length > 0 ? ["Nothing was saved.", ...listed, ...more, ...advice] : [error.message];
  if ([error, ...problems].some(({ code }) => code === "id_was_removed")) lines.push("To confirm, add --reuse-id.");
  throw failure(lines.map(printable).join("\n"));
}
