import type { Command } from "commander";
import { catchUp } from "@/lib/changes/catch-up";
import type { Preview } from "@/lib/changes/preview";
import { quote } from "@/lib/common/text";
import { call, type Context } from "@/lib/core/operation";
import { wasNeverStarted } from "@/lib/home/never-started";
import { differencesIn, syncOrg, type Difference } from "@/lib/operations/agents/sync-org";
import { restoreOrg } from "@/lib/operations/recovery/restore-org";
import { differingFields } from "@/lib/policy/mirror";
import { PLACEMENT_FIELDS } from "@/lib/policy/org";
import { operatorContext } from "./operator";
import { printTable } from "./print";
import { isAgreed, runChange, type ChangeFlags } from "./run-change";

export async function runSync(
  command: Command,
  { agent: ids, keepOrg, ...flags }: ChangeFlags & { agent?: string[]; keepOrg?: boolean },
): Promise<void> {
  const context = await operatorContext(command);
  const snapshot = context.instance.home.snapshot();
  // Listed before the dry run, so that they can be seen even when adopting them is refused.
  const differences = differencesIn(snapshot, ids).filter(({ row }) => row || !keepOrg);
  if (differences.length > 0)
    printTable([["AGENT", "FIELD", "ORG.TOML", "AGENT.TOML"], ...differences.flatMap(rowsOf)]);
  if (wasNeverStarted(snapshot) && !ids && !keepOrg) return importMirrors(context, flags);
  await runChange(context, syncOrg, { keep: keepOrg ? "org" : "mirror", ids }, flags, ({ edit_count }) => {
    if (edit_count > 0)
      console.log(keepOrg ? "\nEach agent.toml would follow org.toml." : "\norg.toml would follow each agent.toml.");
  });
}

/** The import that the first start of a server would make, shown first. */
async function importMirrors(context: Context, flags: ChangeFlags): Promise<void> {
  const preview = (await call(restoreOrg, context, { source: "mirrors", dry_run: true })) as Preview;
  console.log("\nThere is no org.toml yet. It would be made from every agent.toml.");
  if (!(await isAgreed(preview, flags))) return;
  await catchUp(context.instance);
  console.log("Made org.toml.");
}

function rowsOf({ id, row, mirror }: Difference): string[][] {
  const fields = row ? differingFields(row, mirror) : PLACEMENT_FIELDS;
  return fields.map((field) => [id, field, row ? quote(row[field]) : "(no row)", quote(mirror[field])]);
}
