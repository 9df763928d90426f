import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { FILES } from "@/lib/files/paths";
import { fileRefusals } from "@/lib/files/refusals";
import { writeText } from "@/lib/files/write-text";
import type { Step } from "./step";

/** A change that has been decided on: its steps, and what to record once they have run. */
export type Journal<Record> = { steps: Step[]; record: Record };

export function writeJournal<Record>(dir: string, journal: Journal<Record>): void {
  writeText(dir, FILES.journal, JSON.stringify(journal), { mode: 0o600 });
}

export function hasJournal(dir: string): boolean {
  return existsSync(join(dir, FILES.journal));
}

export function readJournal<Record>(dir: string): Journal<Record> {
  try {
    return JSON.parse(readFileSync(join(dir, FILES.journal), "utf8")) as Journal<Record>;
  } catch {
    throw fileRefusals.file_unreadable({ file: FILES.journal, cause: "it is damaged; move it away to go on" });
  }
}

export function clearJournal(dir: string): void {
  rmSync(join(dir, FILES.journal), { force: true });
}
