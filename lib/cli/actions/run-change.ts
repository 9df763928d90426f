import { createInterface } from "node:readline/promises";
import type * as z from "zod";
import { catchUp } from "@/lib/changes/catch-up";
import type { Saved } from "@/lib/changes/change-operation";
import type { Preview } from "@/lib/changes/preview";
import { count } from "@/lib/common/text";
import { call, type Context, type Operation } from "@/lib/core/operation";
import { requireStarted, wasNeverStarted } from "@/lib/home/never-started";
import { failure } from "./operator";
import { printable } from "./print";

export type ChangeFlags = { dryRun?: boolean; yes?: boolean };

/** Shows what a change would do, asks, and saves exactly that. `show` describes it; the impact is added here. */
export async function runChange(
  context: Context,
  target: Operation<z.ZodType, Preview | Saved>,
  input: object,
  flags: ChangeFlags,
  show: (preview: Preview) => void,
): Promise<void> {
  const preview = (await call(target, context, { ...input, dry_run: true })) as Preview;
  show(preview);
  if (!(await isAgreed(preview, flags))) return;
  const saved = (await call(target, context, { ...input, reviewed: preview.fingerprint })) as Saved;
  console.log(`Saved as change ${saved.change_id}.`);
}

/** A home's first save imports every agent.toml, so a preview that was made before that would be of another org. */
export async function seedFirst({ instance }: Context, { dryRun, yes }: ChangeFlags): Promise<void> {
  const snapshot = instance.home.snapshot();
  if (!wasNeverStarted(snapshot) || snapshot.ids().length === 0) return;
  if (dryRun || !yes) requireStarted(snapshot);
  await catchUp(instance);
  console.log("Made org.toml from every agent.toml.");
}

/** Prints the notices and the impact, and says whether to go ahead. */
export async function isAgreed(
  { notices, file_count, impact, replay }: Preview,
  { dryRun, yes }: ChangeFlags,
): Promise<boolean> {
  for (const { message } of notices) console.log(printable(message));
  if (file_count === 0) {
    console.log("Nothing to change.");
    return false;
  }
  console.log(`${count(impact.gained, "route")} would be gained, and ${count(impact.lost, "route")} lost.`);
  if (replay && "replayed" in replay && replay.replayed > 0) {
    const [denied, allowed] = [count(replay.would_deny.count, "delegation"), count(replay.would_allow.count, "denial")];
    console.log(`Of the last ${replay.days} days, ${denied} would have been denied, and ${allowed} allowed.`);
  }
  if (dryRun) return false;
  const agreed = yes || (await confirm());
  if (!agreed) console.log("Nothing was changed.");
  return agreed;
}

async function confirm(): Promise<boolean> {
  if (!process.stdin.isTTY)
    throw failure("Nothing was changed, since there is no terminal to ask on. Add --yes to go ahead.");
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  // Ctrl-C and Ctrl-D reject the question, and mean no.
  const answer = await terminal.question("Go ahead? [y/N] ").catch(() => console.error());
  terminal.close();
  return /^y(es)?$/i.test(answer?.trim() ?? "");
}
