import { existsSync } from "node:fs";
import { join } from "node:path";
import { isRefusal, type Refusal } from "@/lib/common/refusal";
import type { Instance } from "@/lib/core/instance";
import { openActions } from "@/lib/grants/grant";
import { runnerOf } from "@/lib/home/runners";
import type { Settings } from "@/lib/home/settings-file";
import { briefingFor } from "@/lib/queue/advance-plan";
import { folderScope, type FolderScope } from "@/lib/sandbox";
import { readChain } from "@/lib/store/grants";
import type { Db } from "@/lib/store/store";
import type { WorkRow } from "@/lib/store/work";
import { asText } from "./as-text";
import { failure, settlementOf, type Outcome } from "./outcome";
import { prepareCommand } from "./prepare-command";
import { folderOf } from "./readiness";
import { outlastingBusy } from "./run";
import { neverStarted, runProcess } from "./run-process";
import { runtimesBehind } from "./runtimes-behind";

export type Launch = { settings: Settings; runnerLock: number; signal: AbortSignal };

/** Runs the target's runner on an item that has begun, and tells how it ended. */
export async function perform(
  instance: Instance,
  item: WorkRow,
  { settings, runnerLock, signal }: Launch,
): Promise<Outcome> {
  const { dir, db } = instance;
  const runner = runnerOf(dir, settings, item.target);
  const briefing = await briefingFor(db, item);
  if (runner.kind === "inbox" || signal.aborted) return "not started";
  if (runner.kind === "a2a")
    return (await import("./call-remote")).callRemote(runner, item, briefing, settings, signal);
  const cwd = folderOf(instance, item.target);
  if (!cwd) return "not started";

  const input = asText(briefing, runtimesBehind(runner, cwd));
  const prepared = await prepareCommand(instance, runner, item, scopeOf(instance, item)).catch((error: Error) => error);
  if (prepared instanceof Error) {
    if (!isRefusal(prepared)) return settlementOf(neverStarted(prepared), runner, settings);
    // Either went away after the work was chosen, and the next look holds it.
    const mayPass = prepared.code === "sandbox_unavailable" || !existsSync(join(cwd, "agent.toml"));
    return mayPass ? "not started" : failure("runner_unavailable", prepared.text);
  }
  const { command, env, broken, cleanUp } = prepared;
  const ending = await runProcess({
    command,
    cwd,
    env,
    input,
    timeoutMs: settings.run_timeout_seconds * 1000,
    maxOutputBytes: settings.max_output_bytes,
    inherit: runnerLock,
    signal,
    killAtOnce: broken,
    onStart: (pid) =>
      void outlastingBusy(signal, () => notePid(db, item, pid)).catch((error: Error) => console.error(error.message)),
  }).finally(cleanUp);
  if (ending.failure && !existsSync(cwd)) return "not started";
  const settlement = settlementOf(ending, runner, settings);
  return broken.aborted ? { ...settlement, ...failure("sandbox_broken", (broken.reason as Refusal).text) } : settlement;
}

/** A sub-grant lies within its parents, and gives an action only while each of them does. */
function scopeOf({ store }: Instance, { delegation_id }: WorkRow): FolderScope | undefined {
  const chain = delegation_id === null ? [] : readChain(store, delegation_id);
  const [grant] = chain;
  if (!grant) return undefined;
  const actions = openActions(grant).filter((action) => chain.every((link) => openActions(link).includes(action)));
  return folderScope(grant.resource_scope, actions);
}

function notePid(db: Db, { id, dispatcher }: WorkRow, pid: number): Promise<unknown> {
  return db
    .updateTable("work")
    .set({ pid })
    .where((where) => where.and({ id, dispatcher }))
    .execute();
}
