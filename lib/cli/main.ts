import { Command, CommanderError, InvalidArgumentError } from "commander";
import { isRefusal } from "@/lib/common/refusal";
import { version } from "@/package.json";
import { addAccountCommands } from "./commands/accounts";
import { addAgentCommands } from "./commands/agent";
import { addAuditCommands } from "./commands/audit";
import { addCheckCommand } from "./commands/check";
import { addDispatchCommands } from "./commands/dispatch";
import { addImportCommands } from "./commands/import";
import { addMcpCommand } from "./commands/mcp";
import { addOrgCommands } from "./commands/org";
import { addServeCommand } from "./commands/serve";

/** A script's unset variable must not send its changes to the default home. */
function parseHome(typed: string): string {
  if (typed === "") throw new InvalidArgumentError("Name a folder, or leave --home out.");
  return typed;
}

// These files only declare commands. Each imports what it needs when it runs, so no command pays for another.
const program = new Command("orgate")
  .description("Admin dashboard and gatekeeper for teams of AI agents")
  .version(version)
  .option("--home <dir>", "the home folder (default: $DUDUCLAW_HOME, else ~/.duduclaw)", parseHome)
  .configureHelp({ showGlobalOptions: true })
  .exitOverride();
addServeCommand(program);
addCheckCommand(program);
const org = program.command("org").description("show, sync, import and export the org");
addOrgCommands(program, org);
addImportCommands(program, org);
addAgentCommands(program);
addMcpCommand(program);
addDispatchCommands(program);
addAuditCommands(program);
addAccountCommands(program);

// A reader such as `head` may leave early.
process.stdout.on("error", (error: NodeJS.ErrnoException) => process.exit(error.code === "EPIPE" ? undefined : 2));

// Exit code 1 is an answer (denied, or errors found), so every failure is 2.
try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
  else {
    const refusal = isRefusal(error) ? error : (await import("@/lib/core/refusals")).asRefusal(error);
    console.error(refusal ? `orgate: ${refusal.message}` : error);
    process.exit(2);
  }
}
