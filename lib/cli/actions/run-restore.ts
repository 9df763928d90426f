import type { Command } from "commander";
import { listOrgVersions, restoreOrg, type OrgVersion } from "@/lib/operations/recovery/restore-org";
import { agentsIn } from "@/lib/policy/edits";
import { operatorContext, runAsOperator } from "./operator";
import { printable, printJson, printTable } from "./print";
import { runChange, type ChangeFlags } from "./run-change";

export async function runRestore(
  command: Command,
  { fromMirrors, to, ...flags }: ChangeFlags & { fromMirrors?: boolean; to?: string },
): Promise<void> {
  const input = { source: fromMirrors ? "mirrors" : "last_good", version: to };
  await runChange(await operatorContext(command), restoreOrg, input, flags, ({ edits, edit_count }) => {
    const state = to === undefined ? "in its last good state" : `to version ${to}`;
    console.log(`org.toml would be ${fromMirrors ? "rebuilt from every agent.toml" : `put back ${state}`}.`);
    if (to === undefined || edit_count === 0) return;
    console.log(
      printable(`That changes ${agentsIn(edits).join(", ")}${edit_count > edits.length ? " and more" : ""}.`),
    );
  });
}

export async function printVersions(command: Command, json = false): Promise<void> {
  const items: OrgVersion[] = [];
  let before: number | undefined;
  do {
    const page = await runAsOperator(command, listOrgVersions, { before, limit: 200 });
    items.push(...page.items);
    before = page.next ?? undefined;
  } while (before !== undefined);
  if (json) return printJson({ items });
  if (items.length === 0) return console.log("Orgate has seen no other version of org.toml.");
  const rows = items.map(({ id, replaced_at, agents }) => [String(id), replaced_at, String(agents)]);
  printTable([["VERSION", "IN FORCE UNTIL", "AGENTS"], ...rows]);
}
