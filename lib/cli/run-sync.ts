import type { Command } from "commander";
import { quote } from "@/lib/common/text";
import { restoreOrg } from "@/lib/operations/changes/restore-org";
import { differencesIn, syncOrg, type Difference } from "@/lib/operations/doctor/sync-org";
import { differingFields } from "@/lib/policy/mirror";
import { operatorContext } from "./operator";
import { printTable } from "./print";
import { runChange, type ChangeFlags } from "./run-change";

export async function runSync(
  command: Command,
  { agent: ids, keepOrg, ...flags }: ChangeFlags & { agent?: string[]; keepOrg?: boolean },
): Promise<void> {
  const context = await operatorContext(command);
  // Listed before the dry run, so that they can be seen even when adopting them is refused.
  const differences = differencesIn(context.runtime.home.snapshot(), ids).filter(({ row }) => row || !keepOrg);
  if (differences.length > 0)
    printTable([["AGENT", "FIELD", "ORG.TOML", "AGENT.TOML"], ...differences.flatMap(rowsOf)]);
  await runChange(context, syncOrg, { keep: keepOrg ? "org" : "mirror", ids }, flags, ({ edit_count }) => {
    if (edit_count > 0)
      console.log(keepOrg ? "\nEach agent.toml would follow org.toml." : "\norg.toml would follow each agent.toml.");
  });
}

function rowsOf({ id, row, mirror }: Difference): string[][] {
  const fields = row ? differingFields(row, mirror) : (["reports_to", "department"] as const);
  return fields.map((field) => [id, field, row ? quote(row[field]) : "(no row)", quote(mirror[field])]);
}

export async function runRestore(
  command: Command,
  { fromMirrors, ...flags }: ChangeFlags & { fromMirrors?: boolean },
): Promise<void> {
  const source = fromMirrors ? "mirrors" : "last_good";
  await runChange(await operatorContext(command), restoreOrg, { source }, flags, () => {
    console.log(
      `org.toml would be ${fromMirrors ? "rebuilt from every agent.toml" : "put back in its last good state"}.`,
    );
  });
}
