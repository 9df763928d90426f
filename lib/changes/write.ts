import { randomUUID } from "node:crypto";
import { setImmediate as breathe } from "node:timers/promises";
import type { Instance } from "@/lib/core/instance";
import type { Context } from "@/lib/core/operation";
import { asRefusal } from "@/lib/core/refusals";
import { ofType } from "@/lib/policy/edits";
import { writeGuardrail } from "@/lib/store/guardrails";
import type { Prepared } from "./prepare";
import { recordChange, type ChangeRecord } from "./record";
import { changeRefusals } from "./refusals";
import { clearJournal, hasJournal, readJournal, writeJournal, type Journal } from "./steps/journal";
import { runStep } from "./steps/run";

export type Written = { id: number; conflicts: string[] };

/** The second half of every change: journal, write, record. Call it with the home locked. */
export async function writeChange(context: Context, prepared: Prepared, note?: string): Promise<Written> {
  const { instance, actor, via } = context;
  const { action, edits, undoes, steps } = prepared;
  const { impact } = prepared.effects;
  const who = { actor: actor.name, role: actor.role, via, note: note || undefined };
  const what = { action, edits, undoes, gained: impact.gained, lost: impact.lost };
  const journal = { steps, record: { uid: randomUUID(), at: new Date().toISOString(), ...who, ...what } };
  writeJournal(instance.dir, journal);

  let stepsDone = 0;
  try {
    return await complete(instance, journal, (done) => {
      stepsDone = done;
      if (done <= steps.length) context.onProgress?.(done, steps.length);
    });
  } catch (error) {
    const cause = asRefusal(error);
    if (stepsDone > 0) throw cause ? changeRefusals.change_interrupted({ cause: cause.text }) : error;
    // Nothing was written, so the change simply did not happen.
    clearJournal(instance.dir);
    throw error;
  }
}

/** Completes a change that a crash or a full disk cut short. Call it with the home locked. */
export async function recoverChange(instance: Instance): Promise<void> {
  if (!hasJournal(instance.dir)) return;
  const { id, conflicts } = await complete(instance, readJournal<ChangeRecord>(instance.dir));
  const leftAlone = conflicts.length > 0 ? ` Left alone, because they changed since: ${conflicts.join(", ")}.` : "";
  console.error(`Completed change ${id}, which had been interrupted.${leftAlone}`);
}

async function complete(
  instance: Instance,
  { steps, record }: Journal<ChangeRecord>,
  onStep?: (done: number) => void,
): Promise<Written> {
  const conflicts: string[] = [];
  for (const [index, step] of steps.entries()) {
    for (const conflict of await runStep(instance.dir, step)) conflicts.push(conflict);
    onStep?.(index + 1);
    await breathe();
  }
  for (const edit of ofType(record.edits, "guardrail")) {
    await writeGuardrail(instance.db, edit);
    onStep?.(steps.length + 1);
  }
  const id = await recordChange(instance, { ...record, conflicts });
  clearJournal(instance.dir);
  return { id, conflicts };
}
