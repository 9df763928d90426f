import type { Viewpoint } from "@/lib/files/viewpoint";
import { RUNTIME_NAMES, type AgentRuntime } from "@/lib/home/connect/runtimes";
import { isAgentId } from "@/lib/policy/ids";

// What a hook sends to a running Orgate: the agent, the runtime, its process id, its folder and each variable, each
// ended by a NUL, then one more NUL, then the runtime's input as it came. hook.pl writes the same.

export type HookRequest = Omit<Viewpoint, "root"> & { agent: string; runtime: AgentRuntime; input: Buffer };

export function encodeHookRequest({ agent, runtime, pid, cwd, env, input }: HookRequest): Buffer {
  const fields = [agent, runtime, pid, cwd, ...Object.entries(env).map((variable) => variable.join("="))];
  return Buffer.concat([Buffer.from(`${fields.join("\0")}\0\0`), input]);
}

export function decodeHookRequest(body: Buffer): HookRequest {
  const end = body.indexOf("\0\0");
  const [agent = "", named, pid = "", cwd = "", ...variables] = body.toString("utf8", 0, Math.max(end, 0)).split("\0");
  const runtime = RUNTIME_NAMES.find((name) => name === named);
  if (!runtime || !isAgentId(agent) || !/^\d+$/.test(pid)) throw new Error("the request is not a hook's");
  const env = Object.fromEntries(variables.map((variable) => variable.split(/=(.*)/s, 2)));
  return { agent, runtime, pid, cwd, env, input: body.subarray(end + 2) };
}
