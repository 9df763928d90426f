import type { Command } from "commander";
import { runAsOperator } from "../actions/operator";
import { printable, printJson } from "../actions/print";

export function addCheckCommand(program: Command): void {
  program
    .command("check <from> <to>")
    .description("ask whether one agent may delegate to another (exit 0 allowed, 1 denied, 2 error)")
    .option("--json", "print the whole answer as JSON")
    .action(async (from: string, to: string, { json }: { json?: boolean }, command: Command) => {
      const { checkDelegation } = await import("@/lib/operations/delegation/check");
      const answer = await runAsOperator(command, checkDelegation, { from, to });
      const lines = [
        `${answer.allowed ? "allowed" : "denied"} (${answer.reason}): ${answer.message}`,
        ...answer.fixes.map(({ message }) => `  - ${message}`),
      ];
      if (json) printJson(answer);
      else console.log(lines.map(printable).join("\n"));
      process.exitCode = answer.allowed ? 0 : 1;
    });
}
