import type { Command } from "commander";
import type { ChainReport } from "@/lib/audit/chain";
import { count } from "@/lib/common/text";
import { verifyInSteps } from "@/lib/common/verify-in-steps";
import { operatorContext, runAsOperator } from "../actions/operator";
import { printJson } from "../actions/print";

export function addAuditCommands(program: Command): void {
  const audit = program.command("audit").description("work with the audit logs");
  audit
    .command("verify")
    .description("check that no row was changed or is gone (exit 0 intact, 1 broken, 2 error)")
    .option("--json", "print the whole report as JSON")
    .action(async ({ json }: { json?: boolean }, command: Command) => {
      const { verifyAudit } = await import("@/lib/operations/audit/verify-audit");
      const [{ call }, context] = await Promise.all([import("@/lib/core/operation"), operatorContext(command)]);
      const result = await verifyInSteps(
        (from) => call(verifyAudit, context, { from }),
        (share) => showStatus(`Checked ${Math.floor(share * 100)}% of the logs`),
      ).finally(() => showStatus(""));
      const lines = [...result.files.flatMap(describe), ...result.losses.map(({ message }) => message)];
      if (result.losses.length > 0) lines.push("Put the rows back from a backup, or run orgate audit accept-loss.");
      if (json) printJson({ intact: result.intact, files: result.files, losses: result.losses });
      else console.log(lines.join("\n") || "There are no audit logs yet.");
      process.exitCode = result.intact ? 0 : 1;
    });
  audit
    .command("accept-loss")
    .description("stop reporting the rows that are gone, and log that you did")
    .option("--older-than <days>", "only where the last of them is older than this")
    .action(async ({ olderThan }: { olderThan?: string }, command: Command) => {
      const { acceptAuditLoss } = await import("@/lib/operations/audit/accept-loss");
      const { accepted } = await runAsOperator(command, acceptAuditLoss, { older_than_days: olderThan });
      console.log(accepted.map(({ message }) => `Accepted. ${message}`).join("\n") || "There is nothing to accept.");
    });
}

/** In place of the last one, and only on a terminal. */
function showStatus(text: string): void {
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${text}`);
}

function describe({ file, checked, unhashed, skipped, break_count, breaks, damage }: ChainReport): string[] {
  const totals = [
    `${count(checked, "row")} checked`,
    unhashed > 0 && `${count(unhashed, "row")} with no hash`,
    skipped > 0 && `${count(skipped, "unreadable line")} skipped`,
  ];
  return [
    `${file}: ${break_count > 0 || damage ? "broken" : "intact"} (${totals.filter(Boolean).join(", ")})`,
    ...breaks.map(({ line, previous }) =>
      previous === null
        ? `  line ${line} does not start a chain: earlier rows were removed`
        : `  line ${line} does not follow line ${previous}: a row was changed, added or removed there`,
    ),
    ...(break_count > breaks.length ? [`  and ${count(break_count - breaks.length, "more break")}`] : []),
    ...(damage ? [`  it cannot be unpacked as gzip: ${damage}`] : []),
  ];
}
