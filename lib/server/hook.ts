import { existsSync } from "node:fs";
import type { Socket } from "node:net";
import { lazy } from "@/lib/common/collections";
import { LIMITS } from "@/lib/common/limits";
import type { Instance } from "@/lib/core/instance";
import { actorForRun } from "@/lib/gate/run-access";
import { decodeHookRequest } from "@/lib/guard/hook-request";
import { LARGEST_INPUT } from "@/lib/guard/input";
import { failure } from "@/lib/guard/paths/blocks";
import { readBytes } from "@/lib/http/read-body";
import { only } from "./direct";
import type { Endpoint } from "./endpoint";
import type { HookWorkers } from "./hook-workers";

/**
 * Answers 204 for a call that may go on, 403 with the words for a block, and 503 if it could not judge. In a run,
 * the agent and the grant are the credential's. Outside one they are the hook's own word, as for `orgate hook`.
 */
export function hookEndpoint(instance: Instance, workers: HookWorkers, place: "run" | "outside"): Endpoint {
  return only("POST", async (request, response) => {
    const answer = (status: number, words = ""): void => {
      response.statusCode = status;
      response.end(words);
    };
    try {
      const run = place === "run" ? actorForRun(instance, request.headers.authorization) : undefined;
      const body = await readBytes(request, request.headers["content-length"], LARGEST_INPUT + LIMITS.requestBytes);
      const { agent, runtime, input, ...seen } = decodeHookRequest(body);
      const { agent: asker, grant } = run ?? { agent, grant: seen.env.ORGATE_DELEGATION_ID || undefined };
      const viewpoint = { ...seen, root: await rootOf(request.socket) };
      const caller = { agent: asker, home: instance.dir, runtime, grant };
      const block = await workers.judge({ input, caller, viewpoint });
      answer(block ? 403 : 204, block);
    } catch (error) {
      answer(503, failure(error).message);
    }
  });
}

const loadGetsockopt = lazy(async () => {
  const { default: koffi } = await import("koffi");
  return koffi.load(null).func("int getsockopt(int fd, int level, int name, void *value, void *length)");
});
const [SOL_SOCKET, SO_PEERCRED] = [1, 17];

/** The file system of the process at the other end, which Linux names and Node does not. */
async function rootOf(socket: Socket): Promise<string> {
  if (process.platform !== "linux") return "";
  const [getsockopt, peer] = [await loadGetsockopt(), new Int32Array(3)];
  const descriptor = (socket as Socket & { _handle?: { fd: number } })._handle?.fd ?? -1;
  getsockopt(descriptor, SOL_SOCKET, SO_PEERCRED, peer, Int32Array.of(peer.byteLength));
  const root = `/proc/${peer[0]}/root`;
  if (!existsSync(`${root}/.`)) throw new Error("Orgate cannot see the files of the process that asks");
  return root;
}
