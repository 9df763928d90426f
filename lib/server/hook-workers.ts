import { fork, type ChildProcess } from "node:child_process";
import { dirname, join } from "node:path";
import type { HookJob } from "@/lib/guard/hook-worker";
import { orgateScript } from "@/lib/home/connect/program";

const MOST_WORKERS = 4;
/** Longer than the limit on following a shell command, and shorter than the hook waits. */
const DEADLINE_MS = 10_000;
/** How long a call waits for a busy worker before another is started, which takes far longer than most calls. */
const PATIENCE_MS = 250;
const IDLE_MS = 600_000;

type Waiting = { job: HookJob; resolve: (block: string | undefined) => void; reject: (error: Error) => void };
type Worker = { child: ChildProcess; ended: Promise<void>; doing?: Waiting; timer?: NodeJS.Timeout };

/** Judges tool calls in other processes, since following a shell command may take seconds. They start when needed. */
export class HookWorkers {
  readonly #workers = new Set<Worker>();
  readonly #waiting: Waiting[] = [];
  #growing: NodeJS.Timeout | undefined;

  constructor(readonly dir: string) {}

  /** The words for a block, if there is one. */
  judge(job: HookJob): Promise<string | undefined> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ job, resolve, reject });
      this.#handOut();
    });
  }

  async stop(): Promise<void> {
    clearTimeout(this.#growing);
    for (const { reject } of this.#waiting.splice(0)) reject(new Error("Orgate is stopping"));
    await Promise.all([...this.#workers].map((worker) => this.#end(worker)));
  }

  #handOut(): void {
    if (this.#workers.size === 0 && this.#waiting.length > 0) this.#start();
    for (const worker of this.#workers) {
      const next = worker.doing ? -1 : this.#next();
      if (next < 0) continue;
      worker.doing = this.#waiting.splice(next, 1)[0]!;
      worker.child.send(worker.doing.job);
      this.#endAfter(worker, DEADLINE_MS);
    }
    if (this.#next() < 0) {
      clearTimeout(this.#growing);
      this.#growing = undefined;
    } else if (this.#workers.size < MOST_WORKERS) {
      this.#growing ??= setTimeout(() => {
        this.#growing = undefined;
        this.#start();
        this.#handOut();
      }, PATIENCE_MS);
    }
  }

  /** An agent gets one worker at a time, so its slow commands hold up only itself. */
  #next(): number {
    const served = new Set([...this.#workers].map(({ doing }) => doing?.job.caller.agent));
    return this.#waiting.findIndex(({ job }) => !served.has(job.caller.agent));
  }

  #start(): void {
    const child = fork(join(dirname(orgateScript()), "hook-worker.js"), [this.dir], {
      stdio: ["ignore", "ignore", "inherit", "ipc"],
      serialization: "advanced",
      execArgv: [],
    });
    const ended = new Promise<void>((resolve) => child.on("exit", () => resolve()).on("error", () => resolve()));
    const worker: Worker = { child, ended };
    this.#workers.add(worker);
    child.on("message", ({ block }: { block?: string }) => {
      worker.doing?.resolve(block);
      worker.doing = undefined;
      this.#endAfter(worker, IDLE_MS);
      this.#handOut();
    });
    void ended.then(() => this.#end(worker));
  }

  #endAfter(worker: Worker, delayMs: number): void {
    clearTimeout(worker.timer);
    worker.timer = setTimeout(() => this.#end(worker), delayMs).unref();
  }

  #end(worker: Worker): Promise<void> {
    const { child, doing, timer, ended } = worker;
    if (!this.#workers.delete(worker)) return ended;
    clearTimeout(timer);
    doing?.reject(new Error("it stopped, or ran out of time"));
    // One that is idle may still have uses of a grant to write.
    if (doing || !child.connected) child.kill("SIGKILL");
    else child.disconnect();
    this.#handOut();
    return ended;
  }
}
