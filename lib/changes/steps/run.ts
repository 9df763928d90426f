import { copyFileSync, existsSync, lstatSync, mkdirSync, renameSync } from "node:fs";
import { dirname, join } from "node:path";
import { withLock } from "@/lib/files/lock";
import { FILES } from "@/lib/files/paths";
import { readText } from "@/lib/files/read-text";
import { fileRefusals } from "@/lib/files/refusals";
import { systemCause } from "@/lib/files/system-error";
import { attempt } from "@/lib/files/watched";
import { writeText } from "@/lib/files/write-text";
import { readSettingsFile } from "@/lib/home/settings-file";
import { preparePolicies } from "@/lib/home/prepared-policies";
import type { MoveStep, Step, TomlStep, WriteStep } from "./step";
import { applyTomlStep } from "./toml-step";

const REWRITE_ATTEMPTS = 5;
/** Nobody but Orgate locks its own files, so the home's own lock covers them. */
const HELD_THROUGHOUT: readonly string[] = [FILES.config, FILES.org, FILES.settings, FILES.descriptions];
const OPTIONAL: readonly string[] = [FILES.config, FILES.settings, FILES.descriptions];

/**
 * Runs `work` as the home's only writer. The two shared files stay locked from validation to the last write,
 * since DuDuClaw 1.64 takes a file's own lock and not the general one.
 */
export function withHomeLocked<Result>(dir: string, work: () => Promise<Result>): Promise<Result> {
  return withLock(dir, FILES.mutationLock, () =>
    withLock(dir, `${FILES.config}.lock`, () => withLock(dir, `${FILES.org}.lock`, work)),
  );
}

/** Works a step out without writing, so that whatever would make it fail refuses the change before any step runs. */
export function rehearseStep(dir: string, step: Step): void {
  if (step.op !== "toml") return;
  const { text } = applyTomlStep(step, readText(dir, step.file) ?? "");
  if (step.file === FILES.settings) readSettingsFile(text);
}

/** Runs one step inside `withHomeLocked`, and names what it left alone. */
export async function runStep(dir: string, step: Step): Promise<string[]> {
  if (step.op === "move") return move(dir, step);
  if (step.op === "write") return write(dir, step);
  if (HELD_THROUGHOUT.includes(step.file)) return rewrite(dir, step);
  // Locking would bring back the folder of an agent that someone has just removed.
  if (!existsSync(join(dir, step.file))) return [step.file];
  return withLock(dir, `${step.file}.lock`, () => rewrite(dir, step));
}

function rewrite(dir: string, step: TomlStep): string[] {
  for (let round = 0; round < REWRITE_ATTEMPTS; round++) {
    const { value: source, problem } = attempt(() => readText(dir, step.file));
    const result = problem ? undefined : attempt(() => applyTomlStep(step, source ?? "")).value;
    // It was readable when rehearsed, so someone has broken or deleted it since. That is theirs to repair.
    if (!result || (source === null && !OPTIONAL.includes(step.file))) return [step.file];
    if (result.text === (source ?? "")) return result.conflicts;
    // DuDuClaw 1.64 saves config.toml with no lock, hence one more look just before the rename.
    const onlyIf = (): boolean => readText(dir, step.file) === source;
    if (writeText(dir, step.file, result.text, { mode: 0o600, onlyIf })) return result.conflicts;
  }
  throw fileRefusals.file_busy({ file: step.file });
}

function write(dir: string, { file, before, text, keepAs }: WriteStep): string[] {
  const { value: current, problem } = attempt(() => readText(dir, file));
  if (current === text) return [];
  const occupied = problem !== undefined || (current ?? "") !== (before ?? "");
  if (occupied && !keepAs) return [file];
  if (occupied && keepAs) onDisk(keepAs, () => copyFileSync(join(dir, file), join(dir, keepAs)));
  if (file === FILES.policies) preparePolicies(dir, [before ?? "", text]);
  writeText(dir, file, text);
  return [];
}

function move(dir: string, { file, to }: MoveStep): string[] {
  const [hasSource, hasTarget] = [file, to].map((name) => lstatSync(join(dir, name), { throwIfNoEntry: false }));
  if (!hasSource || hasTarget) return !hasSource && hasTarget ? [] : [file];
  onDisk(to, () => {
    mkdirSync(dirname(join(dir, to)), { recursive: true });
    renameSync(join(dir, file), join(dir, to));
  });
  return [];
}

function onDisk(file: string, act: () => void): void {
  try {
    act();
  } catch (error) {
    throw fileRefusals.file_unwritable({ file, cause: systemCause(error) });
  }
}
