import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, rmSync, statSync } from "node:fs";
import { connect } from "node:net";
import { dirname, join } from "node:path";
import { lazy } from "@/lib/common/collections";
import type { Instance } from "@/lib/core/instance";
import { refusals } from "@/lib/core/refusals";
import { shortName, socketFolder } from "@/lib/files/sockets";
import { errorCode } from "@/lib/files/system-error";
import type { Endpoint, Endpoints, Forward } from "./endpoint";
import { hookEndpoint } from "./hook";
import { HookWorkers } from "./hook-workers";
import { listen } from "./listen";
import { repeat } from "./repeat";

/** Where the hooks of sessions that Orgate did not start ask. It takes no credential, so no sandbox lets it in. */
const HOOK_SOCKET = "hook";
const LOOK_AGAIN_MS = 2000;
/** A socket refuses for a moment between being made and being listened on. */
const STALE_AFTER_MS = 60_000;

/**
 * Answers the hook and MCP for the runs that this process starts, until the returned function is called.
 * Each such process has a socket of its own, so no run depends on another dispatcher or on a server's restart.
 */
export async function serveRuns(instance: Instance, forward?: Forward): Promise<() => Promise<void>> {
  const folder = socketFolder(instance.dir);
  const own = join(folder, randomBytes(6).toString("hex"));
  const workers = new HookWorkers(instance.dir);
  const loadMcp = lazy(async () => (await import("./mcp")).runMcpEndpoint(instance, forward));
  const mcp: Endpoint = async (request, response) => (await loadMcp())(request, response);
  const stops = await Promise.all([
    keepListening(instance.dir, own, { "/hook": hookEndpoint(instance, workers, "run"), "/mcp": mcp }),
    keepListening(instance.dir, join(folder, HOOK_SOCKET), { "/hook": hookEndpoint(instance, workers, "outside") }),
  ]);
  if (existsSync(own)) {
    instance.runSocket = own;
    await removeStale(folder);
  }
  return async () => {
    if (instance.runSocket === own) instance.runSocket = undefined;
    await Promise.all(stops.map((stop) => stop()));
    await workers.stop();
  };
}

/** Listens at `socket` whenever nobody else does. A home that cannot hold one is reported, and stops nothing else. */
async function keepListening(dir: string, socket: string, endpoints: Endpoints): Promise<() => Promise<void>> {
  const routes = new Map(Object.entries(endpoints));
  const answer: Endpoint = async (request, response) => {
    const endpoint = routes.get(request.url!);
    if (!endpoint) throw refusals.unauthenticated();
    await endpoint(request, response);
  };
  let close: (() => Promise<void>) | undefined;
  async function take(): Promise<void> {
    // A home that someone has removed must stay removed.
    if (!existsSync(dir) || !(await isAbandoned(socket))) return;
    await close?.();
    close = undefined;
    mkdirSync(dirname(socket), { recursive: true, mode: 0o700 });
    rmSync(socket, { force: true });
    const { path, release } = shortName(socket);
    const listener = await listen({ path }, answer).catch((error: unknown) => (release(), Promise.reject(error)));
    close = () => listener.close(0).finally(release);
  }
  let tried!: () => void;
  const hasTried = new Promise<void>((resolve) => (tried = resolve));
  const stop = repeat(LOOK_AGAIN_MS, () =>
    take()
      .catch((error: unknown) => {
        // Another process was first.
        if (errorCode(error) === "EADDRINUSE") return;
        throw new Error(`Runs cannot reach Orgate at ${socket} (${errorCode(error) ?? (error as Error).message}).`);
      })
      .finally(tried),
  );
  await hasTried;
  return () => stop().then(() => close?.());
}

async function isAbandoned(socket: string): Promise<boolean> {
  if (!existsSync(socket)) return true;
  const { path, release } = shortName(socket);
  return new Promise<boolean>((resolve) => {
    const probe = connect(path, () => (probe.destroy(), resolve(false)));
    // One that is only busy has an owner.
    probe.on("error", (error) => resolve(errorCode(error) !== "EAGAIN"));
  }).finally(release);
}

/** Those of processes that were killed. */
async function removeStale(folder: string): Promise<void> {
  for (const socket of readdirSync(folder).map((name) => join(folder, name))) {
    const madeAt = statSync(socket, { throwIfNoEntry: false })?.mtimeMs ?? Infinity;
    if (Date.now() - madeAt > STALE_AFTER_MS && (await isAbandoned(socket))) rmSync(socket, { force: true });
  }
}
