import type { Command } from "commander";
import { restoreOrg } from "@/lib/operations/changes/restore-org";
import { operatorContext } from "./operator";
import { runChange, type ChangeFlags } from "./run-change";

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
