import { spawn } from "node:child_process";
import { once } from "node:events";
import { constants } from "node:os";
import type { Command } from "commander";
import { quote } from "@/lib/common/text";
import { prepareCommand, type Prepared } from "@/lib/dispatch/prepare-command";
import { folderOf, setUp } from "@/lib/dispatch/readiness";
import { orThrow } from "@/lib/files/watched";
import { sessionRunner } from "@/lib/home/runners";
import { settingsOf } from "@/lib/home/settings-file";
import { serveRuns } from "@/lib/server/run-sockets";
import { visibleAgent } from "@/lib/visibility";
import { failure, operatorContext } from "./operator";

/** A person's session as an agent, on this terminal. It exits as its command does. */
export async function runSession(command: Command, agent: string, words: string[]): Promise<void> {
  const { instance, actor } = await operatorContext(command);
  const snapshot = instance.home.snapshot();
  visibleAgent(actor, snapshot, agent);
  const cwd = snapshot.standingOf(agent) === "active" && folderOf(instance, agent);
  if (!cwd) throw failure(`${quote(agent)} is not active, or its agent.toml cannot be read.`);
  const runner = sessionRunner(instance.dir, orThrow(settingsOf(instance.dir)), agent, words);
  const obstacle = await setUp(instance, agent, runner);
  if (obstacle) throw failure(obstacle.en);
  if (!runner.sandbox)
    console.error(`orgate: The runner ${runner.name} has sandbox = false, so this session has none.`);

  const stopServing = await serveRuns(instance);
  try {
    process.exitCode = await attend(await prepareCommand(instance, runner, { agent }), cwd);
  } finally {
    await stopServing();
  }
}

async function attend({ command, env, broken, cleanUp }: Prepared, cwd: string): Promise<number> {
  try {
    const [program = "", ...args] = command;
    // In this process group, or it could not read the terminal. So Ctrl-C reaches it without Orgate's help.
    const child = spawn(program, args, { cwd, env, stdio: "inherit" });
    for (const signal of ["SIGINT", "SIGQUIT"]) process.on(signal, () => {});
    const kill = (): void => void child.kill("SIGKILL");
    for (const signal of ["SIGTERM", "SIGHUP"]) process.on(signal, kill);
    broken.addEventListener("abort", kill);
    const [code, signal] = (await once(child, "exit").catch((error: Error) => {
      throw failure(`${quote(program)} could not be started: ${error.message}`);
    })) as [number | null, NodeJS.Signals];
    broken.throwIfAborted();
    return code ?? 128 + constants.signals[signal];
  } finally {
    await cleanUp();
  }
}
