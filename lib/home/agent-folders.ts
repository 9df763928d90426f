import { pacer } from "@/lib/common/pacer";
import { agentFile, FILES } from "@/lib/files/paths";
import { WatchedFolders, type Reading } from "@/lib/files/watched";
import { expectedAgentFile, type Profile } from "./agent-file";
import { ExpectedFile } from "./expected-file";
import { seenFileOf } from "./seen";

/** Null for an agent that has no agent.toml. */
export type ProfileReading = Reading<Profile | null>;

const LIST_LAG_MS = 1500;
export const NO_PROFILE: ProfileReading = { value: null };

/** The agents' folders. One profile is always read fresh; all of them at once may lag, since that takes a `stat` each. */
export class AgentFolders {
  /** Goes up whenever a profile is seen to have changed. */
  version = 0;
  readonly listed: WatchedFolders;
  readonly ephemeral: WatchedFolders;
  readonly #files = new Map<string, { file: ExpectedFile<Profile | null>; last?: ProfileReading }>();
  #sweptAt = -Infinity;
  #sweeping: Promise<unknown> = Promise.resolve();
  #nextSweep: Promise<void> | undefined;
  #isJustSwept = false;

  constructor(readonly dir: string) {
    this.listed = new WatchedFolders(dir, FILES.agents);
    this.ephemeral = new WatchedFolders(dir, FILES.ephemeral);
  }

  /** `folder` is the agent's id or, for a short-lived one, `.ephemeral/<id>`. */
  fresh(folder: string): ProfileReading {
    let entry = this.#files.get(folder);
    if (!entry) {
      const name = agentFile(folder);
      const read = expectedAgentFile(name);
      // Short-lived agents are meant to go.
      const isShortLived = folder.includes("/");
      entry = { file: new ExpectedFile(this.dir, name, isShortLived ? (text) => read(text, undefined) : read) };
      this.#files.set(folder, entry);
    }
    const reading = entry.file.current();
    if (entry.last && entry.last !== reading) this.version++;
    return (entry.last = reading);
  }

  /** As of the last sweep. */
  recent(id: string): ProfileReading {
    return this.#files.get(id)?.last ?? this.fresh(id);
  }

  /** Undefined unless the agent is expected to have an agent.toml. */
  outlineOf(id: string): string | undefined {
    const entry = this.#files.get(id);
    return entry ? entry.file.outline() : seenFileOf(this.dir).recent().outlines.get(agentFile(id));
  }

  sweepIfOlderThan(maxAgeMs: number = LIST_LAG_MS): void {
    if (performance.now() - this.#sweptAt < maxAgeMs) return;
    for (const id of this.listed.current()) this.fresh(id);
    this.#finishSweep();
  }

  sweepUnlessJustDone(): void {
    if (!this.#isJustSwept) this.sweepIfOlderThan(0);
  }

  /** Sweeps between other work. Those who ask while a sweep is under way share the next one. */
  sweepInBackground(): Promise<void> {
    if (this.#nextSweep) return this.#nextSweep;
    const sweep = this.#sweeping.then(() => {
      this.#nextSweep = undefined;
      return this.#sweepAtLeisure();
    });
    this.#sweeping = sweep.catch(() => {});
    return (this.#nextSweep = sweep);
  }

  /** Spares a list the sweep that it would otherwise make in one go. */
  async sweepBeforeList(): Promise<void> {
    if (performance.now() - this.#sweptAt > LIST_LAG_MS - 100) await this.sweepInBackground();
  }

  /** The same for `sweepUnlessJustDone`, until the caller next waits for anything but a settled promise. */
  async sweepBeforeDecision(): Promise<void> {
    await this.sweepInBackground();
    this.#isJustSwept = true;
    process.nextTick(() => (this.#isJustSwept = false));
  }

  async #sweepAtLeisure(): Promise<void> {
    const pace = pacer();
    seenFileOf(this.dir).current();
    for (const id of this.listed.current()) {
      this.fresh(id);
      await pace();
    }
    this.#finishSweep();
  }

  #finishSweep(): void {
    const listed = this.listed.current();
    for (const folder of this.#files.keys()) {
      if (!listed.has(folder) && (folder.includes("/") || !this.outlineOf(folder))) this.#files.delete(folder);
    }
    this.#sweptAt = performance.now();
  }
}
