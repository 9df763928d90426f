import type { Command } from "commander";
import { count } from "@/lib/common/text";
import type { ChainReport } from "@/lib/home/audit-chain";
import { runAsOperator } from "../operator";
import { printJson } from "../print";

export function addAuditCommands(program: Command): void {
  program
    .command("audit")
    .description("work with the audit logs")
    .command("verify")
    .description("check the logs' hash chains (exit 0 intact, 1 broken, 2 error)")
    .option("--json", "print the whole report as JSON")
    .action(async ({ json }: { json?: boolean }, command: Command) => {
      const { verifyAudit } = await import("@/lib/operations/audit/verify-audit");
      const result = await runAsOperator(command, verifyAudit);
      if (json) printJson(result);
      else console.log(result.files.flatMap(describe).join("\n") || "There are no audit logs yet.");
      process.exitCode = result.intact ? 0 : 1;
    });
}

function describe({ file, checked, unhashed, skipped, break_count, breaks }: ChainReport): string[] {
  const totals = [
    `${count(checked, "row")} checked`,
    unhashed > 0 && `${count(unhashed, "row")} with no hash`,
    skipped > 0 && `${count(skipped, "unreadable line")} skipped`,
  ];
  return [
    `${file}: ${break_count > 0 ? "broken" : "intact"} (${totals.filter(Boolean).join(", ")})`,
    ...breaks.map(({ line, previous }) =>
      previous === null
        ? `  line ${line} does not start a chain: earlier rows were removed`
        : `  line ${line} does not follow line ${previous}: a row was changed, added or removed there`,
    ),
    ...(break_count > breaks.length ? [`  and ${count(break_count - breaks.length, "more break")}`] : []),
  ];
}
