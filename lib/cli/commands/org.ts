import { Option, type Command } from "commander";
import type { ChangeFlags } from "../actions/run-change";

type JsonFlag = { json?: boolean };

export function addOrgCommands(program: Command, org: Command): void {
  program
    .command("doctor")
    .description("list what is wrong with the home, and how to mend it (exit 1 on any error)")
    .option("--json", "print every finding as JSON")
    .action(async ({ json }: JsonFlag, command: Command) =>
      (await import("../actions/run-doctor")).printDiagnosis(command, json),
    );
  org
    .command("show")
    .description("print the reporting lines as a tree")
    .option("--json", "print the agents as JSON, in the same order")
    .action(async ({ json }: JsonFlag, command: Command) =>
      (await import("../actions/run-show")).showOrg(command, json),
    );
  org
    .command("sync")
    .description("list where the agents' own files differ from org.toml, ask, and adopt what they say")
    .option("--agent <id...>", "only these agents")
    .option("--keep-org", "settle it the other way: rewrite the agents' files from org.toml")
    .option("--dry-run", "only list")
    .option("-y, --yes", "do not ask")
    .action(async (flags: ChangeFlags, command: Command) =>
      (await import("../actions/run-sync")).runSync(command, flags),
    );
  org
    .command("versions")
    .description("list the earlier good texts of org.toml")
    .option("--json", "print them as JSON")
    .action(async ({ json }: JsonFlag, command: Command) =>
      (await import("../actions/run-restore")).printVersions(command, json),
    );

  org
    .command("restore")
    .description("replace a broken or deleted org.toml with its last good state, or go back to an earlier one")
    .addOption(new Option("--to <version>", "one that `org versions` lists").conflicts("fromMirrors"))
    .option("--from-mirrors", "rebuild it from the agents' own files instead, which agents can edit")
    .option("--dry-run", "only show what it would do")
    .option("-y, --yes", "do not ask")
    .action(async (flags: ChangeFlags, command: Command) =>
      (await import("../actions/run-restore")).runRestore(command, flags),
    );

  addRecoverCommands(
    program.command("recover").description("deal with files that vanished and agents that disappeared"),
  );
}

function addRecoverCommands(recover: Command): void {
  recover
    .command("list", { isDefault: true })
    .description("list what has vanished, and who is suspended")
    .option("--json", "print it as JSON")
    .action(async ({ json }: JsonFlag, command: Command) =>
      (await import("../actions/run-recover")).printRecovery(command, json),
    );

  recover
    .command("accept <file...>")
    .description("accept that files are missing, empty or cut short, so that their defaults come into force")
    .action(async (files: string[], _, command: Command) =>
      (await import("../actions/run-recover")).runAccept(command, files),
    );

  recover
    .command("resume <id...>")
    .description("give suspended agents, as they are now, all that they held")
    .action(async (ids: string[], _, command: Command) =>
      (await import("../actions/run-recover")).runResume(command, ids),
    );

  recover
    .command("end <id...>")
    .description("end the tokens, grants, schedules and work of suspended agents for good")
    .action(async (ids: string[], _, command: Command) =>
      (await import("../actions/run-recover")).runEnd(command, ids),
    );
}
