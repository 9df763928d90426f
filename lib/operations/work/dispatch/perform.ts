import { mkdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { ensureIdentityKey, readIdentityKey, signAgent } from "@/lib/home/identity";
import { agentFolder, FILES } from "@/lib/home/paths";
import type { Settings } from "@/lib/home/settings-file";
import type { WorkRow } from "@/lib/store/work";
import type { Runtime } from "../../runtime";
import { briefingFor } from "../plans/advance";
import { workById } from "../queue/begin";
import { settle } from "../queue/settle";
import { outcomeOf } from "./outcome";
import { runProcess } from "./run-process";

export type Launch = { settings: Settings; key: Buffer; runnerLock: number; signal: AbortSignal };

export async function signingKey(dir: string): Promise<Buffer> {
  return readIdentityKey(dir) ?? ensureIdentityKey(dir);
}

/** Runs the runner on an item that has begun, and records how it ended. */
export async function perform(
  runtime: Runtime,
  item: WorkRow,
  { settings, key, runnerLock, signal }: Launch,
): Promise<void> {
  const { dir, db } = runtime;
  const [program = "", ...args] = settings.runner;
  const ending = await runProcess({
    // Not relative to the agent's folder, where the agent could put a program of its own.
    command: [program.includes("/") ? resolve(dir, program) : program, ...args],
    cwd: folderOf(runtime, item.target),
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
    input: await briefingFor(db, item),
    timeoutMs: settings.run_timeout_seconds * 1000,
    maxOutputBytes: settings.max_output_bytes,
    inherit: runnerLock,
    signal,
    onStart: (pid) => void db.updateTable("work").set({ pid }).where("id", "=", item.id).execute().catch(console.error),
  });
  await settle(runtime, item, outcomeOf(ending, settings, (await workById(db, item.id))!));
}

/** An agent that is only a row of org.toml gets its folder now. */
function folderOf({ dir, home }: Runtime, agent: string): string {
  const snapshot = home.snapshot();
  const isEphemeral = !snapshot.hasFolder(agent) && snapshot.ephemeralIds().has(agent);
  const folder = join(dir, isEphemeral ? `${FILES.ephemeral}/${agent}` : agentFolder(agent));
  mkdirSync(folder, { recursive: true });
  return folder;
}
