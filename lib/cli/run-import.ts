import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import type { Command } from "commander";
import { LIMITS } from "@/lib/common/limits";
import { isRefusal } from "@/lib/common/refusal";
import { fileRefusals } from "@/lib/home/refusals";
import { systemCause } from "@/lib/home/system-error";
import type { Preview } from "@/lib/operations/changes/preview";
import { exportCsv, importCsv } from "@/lib/operations/import";
import type { ProblemDetails } from "@/lib/operations/import/problems";
import { ofType } from "@/lib/policy/edits";
import { failure, operatorContext, runAsOperator } from "./operator";
import { printable, printTable } from "./print";
import { runChange, type ChangeFlags } from "./run-change";

export type ImportFlags = ChangeFlags & { reuseId?: boolean };

export async function runImport(path: string, flags: ImportFlags, command: Command): Promise<void> {
  const context = { ...(await operatorContext(command)), onProgress: showProgress };
  const input = { file: await readUpload(path), reuse_id: flags.reuseId };
  await runChange(context, importCsv, input, flags, showEdits).catch(listProblems);
}

export async function runExport({ excel }: { excel?: boolean }, command: Command): Promise<void> {
  const reply = await runAsOperator(command, exportCsv, { excel });
  process.stdout.write(Buffer.from(await reply.arrayBuffer()));
}

/** Stops one byte past the limit, since a pipe has no size to ask for. */
export async function readUpload(file: string): Promise<Buffer> {
  const bytes = await buffer(createReadStream(file, { end: LIMITS.fileBytes })).catch((error: unknown) => {
    throw fileRefusals.file_unreadable({ file, cause: systemCause(error) });
  });
  if (bytes.length > LIMITS.fileBytes) throw fileRefusals.file_too_large({ file });
  return bytes;
}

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

/** A terminal gets one line that counts up, and a log gets a line for each tenth of a long import. */
function showProgress(done: number, total: number): void {
  const steps = process.stderr.isTTY ? 100 : 10;
  if (total < 200 || Math.floor((done * steps) / total) === Math.floor(((done - 1) * steps) / total)) return;
  const end = process.stderr.isTTY && done < total ? "\r" : "\n";
  process.stderr.write(`Wrote ${done.toLocaleString("en")} of ${total.toLocaleString("en")} files${end}`);
}

/** Rewords a refusal of many faults as one line each. */
export function listProblems(error: unknown, advice: string[] = []): never {
  if (!isRefusal(error)) throw error;
  const { problems, problem_count = 0 }: Partial<ProblemDetails> = error.details ?? {};
  if (!problems) throw error.code === "id_was_removed" ? failure(printable(withFlag(error.message))) : error;
  const lines = problems.map(({ where, message }) => `  ${where}: ${withFlag(message)}`);
  const more = problem_count > problems.length ? [`  And ${problem_count - problems.length} more.`] : [];
  throw failure(["Nothing was saved.", ...lines, ...more, ...advice].map(printable).join("\n"));
}

function withFlag(message: string): string {
  return message.replace("(reuse_id)", "(--reuse-id)");
}
