import { existsSync, mkdirSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Instance } from "@/lib/core/instance";
import { agentFolder, FILES } from "@/lib/files/paths";
import { ensureIdentityKey, readIdentityKey, signAgent } from "@/lib/home/identity";
import type { Settings } from "@/lib/home/settings-file";
import { briefingFor } from "@/lib/queue/advance-plan";
import type { Db } from "@/lib/store/store";
import type { WorkRow } from "@/lib/store/work";
import { asText } from "./as-text";
import { settlementOf, type Outcome } from "./outcome";
import { outlastingBusy } from "./run";
import { runProcess } from "./run-process";
import { runtimesBehind } from "./runtimes-behind";

export type Launch = { settings: Settings; key: Buffer; runnerLock: number; signal: AbortSignal };

export async function signingKey(dir: string): Promise<Buffer> {
  return readIdentityKey(dir) ?? ensureIdentityKey(dir);
}

/** Runs the runner on an item that has begun, and tells how it ended. */
export async function perform(
  instance: Instance,
  item: WorkRow,
  { settings, key, runnerLock, signal }: Launch,
): Promise<Outcome> {
  const { dir, db } = instance;
  const [program = "", ...args] = settings.runner;
  // Not relative to the agent's folder, where the agent could put a program of its own.
  const command = [program.includes("/") ? resolve(dir, program) : program, ...args];
  const briefing = await briefingFor(db, item);
  const cwd = folderOf(instance, item.target);
  if (!cwd || signal.aborted) return "not started";
  const ending = await runProcess({
    command,
    cwd,
    env: {
      ...process.env,
      DUDUCLAW_HOME: dir,
      DUDUCLAW_AGENT_ID: item.target,
      DUDUCLAW_AGENT_TOKEN: signAgent(key, item.target),
      ORGATE_WORK_ID: item.id,
      ORGATE_SENDER: item.sender,
      // Undefined also removes one that this process inherited.
      ORGATE_DELEGATION_ID: item.delegation_id ?? undefined,
    },
    input: asText(briefing, runtimesBehind(command, cwd)),
    timeoutMs: settings.run_timeout_seconds * 1000,
    maxOutputBytes: settings.max_output_bytes,
    inherit: runnerLock,
    signal,
    onStart: (pid) =>
      void outlastingBusy(signal, () => notePid(db, item, pid)).catch((error: Error) => console.error(error.message)),
  });
  if (ending.failure && !existsSync(cwd)) return "not started";
  return settlementOf(ending, settings);
}

function notePid(db: Db, { id, dispatcher }: WorkRow, pid: number): Promise<unknown> {
  return db
    .updateTable("work")
    .set({ pid })
    .where((where) => where.and({ id, dispatcher }))
    .execute();
}

/** An agent that has only ever been a row of org.toml gets its folder now. One whose folder has vanished gets none. */
function folderOf({ dir, home }: Instance, agent: string): string | undefined {
  const snapshot = home.snapshot();
  const folder = join(dir, agentFolder(agent));
  if (snapshot.hasFolder(agent)) return folder;
  if (snapshot.ephemeralIds().has(agent)) return join(dir, FILES.ephemeral, agent);
  // Asked after the folder was found missing, so it cannot vanish between the two.
  if (snapshot.standingOf(agent) !== "active") return undefined;
  mkdirSync(folder, { recursive: true });
  return folder;
}
