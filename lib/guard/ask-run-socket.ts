import { request } from "node:http";
import { text } from "node:stream/consumers";
import { shortName, type RunSocket } from "@/lib/files/sockets";
import type { Caller } from "@/lib/home/zones";
import { encodeHookRequest } from "./hook-request";
import type { HookBlock } from "./verdict";

/** Has the Orgate that started this run judge a call. It throws if that does not answer. */
export function askRunSocket(
  { socket, credential }: RunSocket,
  input: Buffer,
  { agent, runtime = "claude" }: Caller,
): Promise<HookBlock | undefined> {
  const [pid, cwd, env] = [String(process.pid), process.cwd(), process.env as Record<string, string>];
  const headers = { authorization: `Bearer ${credential}` };
  return new Promise((resolve, reject) => {
    request({ socketPath: shortName(socket).path, method: "POST", path: "/hook", headers }, async (reply) =>
      resolve(reply.statusCode === 204 ? undefined : { reason: "relayed", message: await text(reply) }),
    )
      .on("error", () => reject(new Error("the Orgate that started this run does not answer")))
      .end(encodeHookRequest({ agent, runtime, pid, cwd, env, input }));
  });
}
