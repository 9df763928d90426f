import type { Command } from "commander";
import { number } from "@/lib/common/number";
import { importCsv } from "@/lib/operations/import/import-csv";
import { listProblems, showEdits } from "./import-report";
import { operatorContext } from "./operator";
import { readUpload } from "./read-upload";
import { runChange, seedFirst, type ChangeFlags } from "./run-change";

export type ImportFlags = ChangeFlags & { reuseId?: boolean };

export async function runImport(path: string, flags: ImportFlags, command: Command): Promise<void> {
  const context = { ...(await operatorContext(command)), onProgress: showProgress };
  const input = { file: await readUpload(path), reuse_id: flags.reuseId };
  await seedFirst(context, flags);
  await runChange(context, importCsv, input, flags, showEdits).catch(listProblems);
}

/** A terminal gets one line that counts up, and a log gets a line for each tenth of a long import. */
function showProgress(done: number, total: number): void {
  const steps = process.stderr.isTTY ? 100 : 10;
  if (total < 200 || Math.floor((done * steps) / total) === Math.floor(((done - 1) * steps) / total)) return;
  const end = process.stderr.isTTY && done < total ? "\r" : "\n";
  process.stderr.write(`Wrote ${number(done)} of ${number(total)} files${end}`);
}
