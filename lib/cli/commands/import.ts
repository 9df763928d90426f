import { type Command, Option } from "commander";
import { runAsOperator } from "../actions/operator";

export function addImportCommands(program: Command, org: Command): void {
  asChange(org.command("import <file>"))
    .description("add and update agents from a CSV file; nobody is removed")
    .action(async (file, flags, command) => (await import("../actions/run-import")).runImport(file, flags, command));

  org
    .command("export")
    .description("print every agent as CSV")
    .option("--excel", "start with a BOM and end lines with CRLF, so that Excel reads Chinese names")
    .action(async ({ excel }: { excel?: boolean }, command: Command) => {
      const { exportCsv } = await import("@/lib/operations/import/export-csv");
      const reply = await runAsOperator(command, exportCsv, { excel });
      process.stdout.write(Buffer.from(await reply.arrayBuffer()));
    });

  asChange(program.command("team").description("deploy teams").command("deploy <file>"))
    .description("create the team of a team.toml, or a built-in one: retail, healthcare or software")
    .option("--under <agent>", "the front desk's manager (default: nobody)")
    .option("--rename <old=new>", "give a member another id; may be repeated", (one, all: string[] = []) => [
      ...all,
      one,
    ])
    .addOption(
      new Option("--member <name>", "add only this worker, to the team as it was deployed earlier").conflicts("under"),
    )
    .action(async (file, flags, command) => (await import("../actions/run-team")).runDeploy(file, flags, command));
}

function asChange(command: Command): Command {
  return command
    .option("--dry-run", "show what would change, and write nothing")
    .option("-y, --yes", "do not ask before saving")
    .option("--reuse-id", "accept ids that belonged to removed agents");
}
