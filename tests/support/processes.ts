import { spawn, spawnSync, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";

export const ORGATE_BIN = fileURLToPath(new URL("../../dist/orgate.cjs", import.meta.url));

export type Run = { status: number | null; stdout: string; stderr: string };

/** Runs the built command on a home. */
export function orgate(
  dir: string,
  args: string[],
  { env = {}, input }: { env?: NodeJS.Dict<string>; input?: string } = {},
): Run {
  const options = { env: { ...process.env, ...env }, input, encoding: "utf8", maxBuffer: 2 ** 28 } as const;
  // What follows `--` is another program's.
  const words = args.toSpliced(args.includes("--") ? args.indexOf("--") : args.length, 0, "--home", dir);
  return spawnSync(process.execPath, [ORGATE_BIN, ...words], options);
}

export function createToken(dir: string, role: string, ...more: string[]): string {
  const { stdout, stderr } = orgate(dir, ["token", "create", "--role", role, ...more]);
  if (!stdout) throw new Error(stderr);
  return stdout.trim();
}

export type Server = {
  url: string;
  /** The first-admin link, if the home has no admin. */
  setupUrl: string | undefined;
  process: ChildProcess;
  /** Of its child process, which runs the dashboard. */
  dashboardPid: () => number;
  /** All that it has printed so far. */
  output: () => string;
  stop: (signal?: NodeJS.Signals) => Promise<void>;
};

/** Starts the built `orgate serve` on a free port. */
export async function startServer(dir: string | null, args: string[] = [], bin = ORGATE_BIN): Promise<Server> {
  const child = spawn(process.execPath, [bin, "serve", "--port", "0", ...(dir ? ["--home", dir] : []), ...args]);
  const exited = once(child, "exit");
  let output = "";
  const url = await new Promise<string>((resolve, reject) => {
    const collect = (chunk: Buffer): void => {
      const address = /running at (\S+)\n/.exec((output += chunk))?.[1];
      if (address) resolve(address);
    };
    child.stdout.on("data", collect);
    child.stderr.on("data", collect);
    void exited.then(() => reject(new Error(`orgate serve exited:\n${output}`)));
  });
  const dashboardPid = (): number => childrenOf(child.pid!)[0]!;
  const stop = async (signal: NodeJS.Signals = "SIGTERM"): Promise<void> => {
    child.kill(signal);
    await exited;
  };
  return {
    url,
    setupUrl: /\S+\/setup\?\S+/.exec(output)?.[0],
    process: child,
    dashboardPid,
    output: () => output,
    stop,
  };
}

function childrenOf(parent: number): number[] {
  const { stdout } = spawnSync("ps", ["-A", "-o", "pid=", "-o", "ppid="], { encoding: "utf8" });
  return [...stdout.matchAll(/(\d+) +(\d+)/g)]
    .filter(([, , ppid]) => Number(ppid) === parent)
    .map(([, pid]) => Number(pid));
}

// oxlint-disable-next-line typescript/no-explicit-any -- tests look into replies freely
export type Answer = { status: number; body: any };
export type Api = (method: string, path: string, body?: unknown) => Promise<Answer>;

export function apiClient(url: string, token?: string): Api {
  return async (method, path, body) => {
    const headers = { "content-type": "application/json", ...(token && { authorization: `Bearer ${token}` }) };
    const response = await fetch(url + path, {
      method,
      headers,
      body: body === undefined ? undefined : JSON.stringify(body),
    });
    const isJson = response.headers.get("content-type")?.startsWith("application/json");
    return { status: response.status, body: await (isJson ? response.json() : response.text()) };
  };
}
