import { createInterface } from "node:readline/promises";
import type * as z from "zod";
import { count } from "@/lib/common/text";
import type { Saved } from "@/lib/operations/changes/change-operation";
import type { Preview } from "@/lib/operations/changes/preview";
import { call, type Context, type Operation } from "@/lib/operations/operation";
import { failure } from "./operator";
import { printable } from "./print";

export type ChangeFlags = { dryRun?: boolean; yes?: boolean };

/** Shows what a change would do, asks, and saves exactly that. `show` describes it; the impact is added here. */
export async function runChange(
  context: Context,
  target: Operation<z.ZodType, Preview | Saved>,
  input: object,
  { dryRun, yes }: ChangeFlags,
  show: (preview: Preview) => void,
): Promise<void> {
  const preview = (await call(target, context, { ...input, dry_run: true })) as Preview;
  show(preview);
  for (const { message } of preview.notices) console.log(printable(message));
  if (preview.file_count === 0) return console.log("Nothing to change.");
  console.log(
    `${count(preview.impact.gained, "pair")} would gain delegation, and ${count(preview.impact.lost, "pair")} would lose it.`,
  );
  if (dryRun) return;
  if (!yes && !(await confirm())) return console.log("Nothing was changed.");
  const saved = (await call(target, context, { ...input, reviewed: preview.fingerprint })) as Saved;
  console.log(`Saved as change ${saved.change_id}.`);
}

async function confirm(): Promise<boolean> {
  if (!process.stdin.isTTY)
    throw failure("Nothing was changed, since there is no terminal to ask on. Add --yes to go ahead.");
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  return /^y(es)?$/i.test((await terminal.question("Go ahead? [y/N] ").finally(() => terminal.close())).trim());
}
