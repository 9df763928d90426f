import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { writeEvents } from "@/lib/audit/event";
import { reportMissing } from "@/lib/audit/log";
import { sentences, verbatim, type Text } from "@/lib/common/text";
import type { Instance } from "@/lib/core/instance";
import { agentFile, agentFolder, FILES } from "@/lib/files/paths";
import { errorCode, systemCause } from "@/lib/files/system-error";
import { ensureConnected } from "@/lib/home/connect/ensure-connected";
import { runnerOf, type CommandRunner } from "@/lib/home/runners";
import type { Settings } from "@/lib/home/settings-file";
import { UNPLACED } from "@/lib/policy/org";
import { judgeQueued } from "@/lib/queue/recheck";
import { sandboxStatus } from "@/lib/sandbox";
import type { TurnRow, WorkRow } from "@/lib/store/work";
import { renderTable } from "@/lib/toml/render";
import { runtimesNamed } from "./runtimes-behind";

const RETRY_MS = 5000;

const NOT_CONNECTED = { en: "The employee could not be connected.", zh: "無法連接這位 AI 員工。" };
const SHORT_LIVED = {
  en: "A short-lived agent cannot be confined or connected. Give it the runner `inbox`, or a script with `sandbox = false`.",
  zh: "暫時性的 AI 員工無法放入沙箱，也無法連接。請改用 `inbox`，或設定 `sandbox = false` 的指令碼。",
};

/** Whether an agent's runner can take its work. Why it cannot is kept with the agent's turn, for the queue to show. */
export class Readiness {
  readonly #retryAt = new WeakMap<Settings, Map<string, number>>();

  constructor(readonly instance: Instance) {}

  /** Says no without a look at the agent's work. */
  isWorthTrying(settings: Settings, agent: string): boolean {
    if (runnerOf(this.instance.dir, settings, agent).kind === "inbox") return false;
    return performance.now() >= (this.#retryAt.get(settings)?.get(agent) ?? 0);
  }

  async admits(settings: Settings, turn: TurnRow, item: WorkRow): Promise<boolean> {
    const { instance } = this;
    const runner = runnerOf(instance.dir, settings, turn.agent);
    // Work that is to be refused needs no runner.
    const needsSetUp = runner.kind === "command" && judgeQueued(instance, item) === "allowed";
    const text = needsSetUp ? await setUp(instance, turn.agent, runner) : undefined;
    const obstacle = text ? JSON.stringify(text) : null;
    if (obstacle !== turn.obstacle)
      await instance.db.updateTable("turns").set({ obstacle }).where("agent", "=", turn.agent).execute();
    if (!text) return true;
    const retries = this.#retryAt.get(settings) ?? new Map<string, number>();
    this.#retryAt.set(settings, retries.set(turn.agent, performance.now() + RETRY_MS));
    return false;
  }
}

/** Sees to it that there is a sandbox and that the agent is connected, or else says what is in the way. */
export async function setUp(instance: Instance, agent: string, runner: CommandRunner): Promise<Text | undefined> {
  const status = runner.sandbox ? await sandboxStatus() : undefined;
  if (status && !status.usable) return status.advice;
  try {
    const folder = folderOf(instance, agent);
    // It has vanished just now, which holds the work too.
    if (!folder) return undefined;
    const runtimes = runner.runtime ? [runner.runtime] : runtimesNamed(runner.command, folder);
    if (folder !== join(instance.dir, agentFolder(agent)))
      return runner.sandbox || runtimes.length > 0 ? SHORT_LIVED : undefined;
    if (runner.sandbox) ensureAgentFile(instance, agent);
    for (const runtime of runtimes) {
      const { value, problem } = await ensureConnected({ dir: instance.dir, agent, runtime });
      if (problem) return sentences([NOT_CONNECTED, problem.text]);
      if (value === "unchanged") continue;
      await writeEvents(instance.dir, [{ type: "agent_connected", agent, details: { runtime } }]).catch(
        reportMissing("agent_connected"),
      );
    }
    return undefined;
  } catch (error) {
    // One agent's folder must not hold up the others' work.
    if (!errorCode(error)) throw error;
    return sentences([NOT_CONNECTED, verbatim(`${systemCause(error)}.`)]);
  }
}

/** An agent that has only ever been a row of org.toml gets its folder now. One whose folder has vanished gets none. */
export function folderOf({ dir, home }: Instance, agent: string): string | undefined {
  const snapshot = home.snapshot();
  const folder = join(dir, agentFolder(agent));
  if (snapshot.hasFolder(agent)) return folder;
  if (snapshot.ephemeralIds().has(agent)) return join(dir, FILES.ephemeral, agent);
  // Asked after the folder was found missing, so it cannot vanish between the two.
  if (snapshot.standingOf(agent) !== "active") return undefined;
  mkdirSync(folder, { recursive: true });
  return folder;
}

/** The sandbox can freeze only a file that exists. This one grants and withholds nothing. */
function ensureAgentFile({ dir, home }: Instance, agent: string): void {
  const snapshot = home.snapshot();
  if (snapshot.profile(agent).value !== null || snapshot.standingOf(agent) !== "active") return;
  const { reports_to, department } = snapshot.org!.rows.get(agent) ?? UNPLACED;
  const text = renderTable(["agent"], Object.entries({ name: agent, reports_to, department }));
  writeFileSync(join(dir, agentFile(agent)), text, { flag: "wx" });
}
