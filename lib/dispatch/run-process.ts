import { spawn } from "node:child_process";
import { errorCode } from "@/lib/files/system-error";

export type Job = {
  command: readonly string[];
  cwd: string;
  env: NodeJS.ProcessEnv;
  input: string;
  timeoutMs: number;
  /** For stdout and stderr together. */
  maxOutputBytes: number;
  /** A descriptor that the process inherits, and so holds open for as long as it lives. */
  inherit: number;
  signal: AbortSignal;
  /** Ends it with no time to tidy up. */
  killAtOnce: AbortSignal;
  onStart(pid: number): void;
};

export type Ending = {
  /** Why it was stopped, if it did not end by itself. */
  stopped?: "timed_out" | "output_limit" | "aborted";
  /** The error, if it never started. */
  failure?: Error;
  code: number | null;
  signal: NodeJS.Signals | null;
  stdout: string;
  stderr: string;
};

const GRACE_MS = 2000;

/** Signals a process and all that it started. */
export function killGroup(pid: number | null | undefined, signal: NodeJS.Signals): void {
  try {
    if (pid) process.kill(-pid, signal);
  } catch (error) {
    if (errorCode(error) !== "ESRCH" && errorCode(error) !== "EPERM") throw error;
  }
}

/** Runs a command, with no shell, in a process group of its own. Nothing of that group outlives the call. */
export function runProcess(job: Job): Promise<Ending> {
  const ended = new Promise<Ending>((resolve, reject) => {
    const [program = "", ...args] = job.command;
    const child = spawn(program, args, {
      cwd: job.cwd,
      env: job.env,
      detached: true,
      stdio: ["pipe", "pipe", "pipe", job.inherit],
    });
    child.on("error", reject);
    if (child.pid === undefined) return;
    job.onStart(child.pid);

    let stopped: Ending["stopped"];
    let timer = setTimeout(() => stop("timed_out"), job.timeoutMs);
    const next = (step: () => void): void => {
      clearTimeout(timer);
      timer = setTimeout(step, GRACE_MS);
    };
    const hasExited = (): boolean => child.exitCode !== null || child.signalCode !== null;
    const stop = (why: Ending["stopped"]): void => {
      if (stopped || (hasExited() && why !== "output_limit")) return;
      stopped = why;
      if (hasExited()) return;
      killGroup(child.pid, "SIGTERM");
      next(() => killGroup(child.pid, "SIGKILL"));
    };
    if (job.signal.aborted) stop("aborted");
    job.signal.addEventListener("abort", () => stop("aborted"));
    const kill = (): void => void (hasExited() || killGroup(child.pid, "SIGKILL"));
    if (job.killAtOnce.aborted) kill();
    job.killAtOnce.addEventListener("abort", kill);

    let room = job.maxOutputBytes;
    const [stdout, stderr] = [child.stdout!, child.stderr!].map((stream) => {
      const chunks: Buffer[] = [];
      stream.on("data", (chunk: Buffer) => {
        if (room > 0) chunks.push(chunk.subarray(0, room));
        if ((room -= chunk.length) < 0) stop("output_limit");
      });
      return () => Buffer.concat(chunks).toString();
    });
    // A runner need not read its input.
    child.stdin!.on("error", () => {}).end(job.input);

    child.on("exit", () => {
      killGroup(child.pid, "SIGKILL");
      // A process that left the group could hold the pipes open for ever.
      next(() => child.stdio.forEach((stream) => stream?.destroy()));
    });
    child.on("close", (code, signal) => {
      clearTimeout(timer);
      resolve({ stopped, code, signal, stdout: stdout!(), stderr: stderr!() });
    });
  });
  return ended.catch(neverStarted);
}

export function neverStarted(failure: Error): Ending {
  return { failure, code: null, signal: null, stdout: "", stderr: "" };
}
