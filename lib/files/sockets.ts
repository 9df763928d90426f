import { closeSync, openSync, readFileSync, realpathSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { FILES } from "./paths";

/** macOS allows the least. A longer path would be cut short in silence. */
const LONGEST_PATH = 103;

export function socketFolder(dir: string): string {
  return join(realpathSync(dir), FILES.sockets);
}

/** A name for a socket that fits the system's limit. It is good until `release`. */
export function shortName(socket: string): { path: string; release(): void } {
  if (Buffer.byteLength(socket) <= LONGEST_PATH) return { path: socket, release() {} };
  if (process.platform !== "linux") throw new Error(`the path ${socket} is too long for a socket`);
  const folder = openSync(dirname(socket), "r");
  return { path: `/proc/self/fd/${folder}/${basename(socket)}`, release: () => closeSync(folder) };
}

/** Where a run asks, and the credential that it shows there. */
export type RunSocket = { socket: string; credential: string };

/** The run of this home that this process is part of. A runtime may drop variables, so its ancestors' count too. */
export function enclosingRunSocket(dir: string): RunSocket | undefined {
  for (const { ORGATE_SOCKET: socket, ORGATE_RUN: credential } of environments())
    if (socket && credential && dirname(socket) === socketFolder(dir)) return { socket, credential };
  return undefined;
}

function* environments(): Generator<NodeJS.Dict<string>> {
  yield process.env;
  for (let pid = process.ppid; pid > 0; pid = Number(/.*\) \S+ (\d+)/s.exec(ofProcess(pid, "stat"))?.[1])) {
    const found = ofProcess(pid, "environ").matchAll(/(?:^|\0)(ORGATE_\w+)=([^\0]*)/g);
    yield Object.fromEntries([...found].map(([, name, value]) => [name, value]));
  }
}

function ofProcess(pid: number, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, "utf8");
  } catch {
    // It has ended or is closed to others, or this is not Linux.
    return "";
  }
}
