import { resolve } from "node:path";
import type { Instance } from "@/lib/core/instance";
import { accessFor } from "@/lib/gate/run-access";
import type { CommandRunner } from "@/lib/home/runners";
import { confine, environmentFor, type Confined, type FolderScope } from "@/lib/sandbox";
import type { WorkRow } from "@/lib/store/work";

export type Prepared = Confined & { env: NodeJS.ProcessEnv };

/** What to spawn for a work item or a person's session: in a sandbox unless the runner says otherwise, and with few variables. */
export async function prepareCommand(
  instance: Instance,
  { command, runtime, env: names, readable, writable, sandbox }: CommandRunner,
  run: WorkRow | { agent: string },
  scope?: FolderScope,
): Promise<Prepared> {
  const [home, agent] = [instance.dir, "target" in run ? run.target : run.agent];
  const inherited = environmentFor({ runtime, names: sandbox ? names : [...names, ...USER_FOLDERS] });
  // Orgate may have been started inside a run, and a runner's pattern must not pass that run's variables on.
  const others = Object.entries(inherited).filter(([name]) => !/^(ORGATE|DUDUCLAW)_/.test(name));
  const access = await accessFor(instance, run);
  const { sockets } = access;
  try {
    const launch = sandbox
      ? await confine({ home, agent, command, runtime, readable, writable, scope, sockets })
      : unconfined(home, command);
    return {
      ...launch,
      env: { ...Object.fromEntries(others), ...access.env } as NodeJS.ProcessEnv,
      cleanUp: async () => void (await Promise.all([launch.cleanUp(), access.close()])),
    };
  } catch (error) {
    await access.close();
    throw error;
  }
}

function unconfined(home: string, [program = "", ...args]: string[]): Confined {
  return {
    // Not relative to the agent's folder, where the agent could put a program of its own.
    command: [program.includes("/") ? resolve(home, program) : program, ...args],
    broken: new AbortController().signal,
    cleanUp: async () => {},
  };
}

/** Outside a sandbox, a runtime finds its settings, and its trust in the guard, where the user keeps them. */
const USER_FOLDERS = [
  "TMPDIR",
  "CLAUDE_CONFIG_DIR",
  "CODEX_HOME",
  "GEMINI_CLI_HOME",
  "GEMINI_CLI_TRUSTED_FOLDERS_PATH",
];
