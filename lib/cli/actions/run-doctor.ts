import type { Command } from "commander";
import { number } from "@/lib/common/number";
import { count } from "@/lib/common/text";
import { runDoctor, type Diagnosis } from "@/lib/operations/doctor/run-doctor";
import { runAsOperator } from "./operator";
import { printable, printJson } from "./print";

const SHOWN_PER_CODE = 10;

export async function printDiagnosis(command: Command, json = false): Promise<void> {
  const diagnosis = await runAsOperator(command, runDoctor, json ? {} : { per_code: SHOWN_PER_CODE });
  if (json) printJson(diagnosis);
  else console.log(linesOf(diagnosis).map(printable).join("\n"));
  process.exitCode = diagnosis.totals.error > 0 ? 1 : 0;
}

function linesOf({ findings, groups, totals }: Diagnosis): string[] {
  if (groups.length === 0) return ["No problems found."];
  const paragraphs = groups.flatMap(({ code, severity, count: found }) => {
    const shown = findings.filter((finding) => finding.code === code && finding.severity === severity);
    const more = found - shown.length;
    return [
      `${severity}: ${code}`,
      ...shown.map(({ message }) => `  ${message}`),
      ...(more > 0 ? [`  And ${number(more)} more, which --json lists.`] : []),
      ...new Set(shown.map(({ fix }) => `  Fix: ${fix}`)),
      "",
    ];
  });
  const summary = [count(totals.error, "error"), count(totals.warning, "warning"), count(totals.info, "note")];
  return [...paragraphs, `${summary.join(", ")}.`];
}
