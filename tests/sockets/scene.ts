import { readdirSync, readFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { shortName } from "@/lib/files/sockets";
import { ensureConnected } from "@/lib/home/connect/ensure-connected";
import { hookCommand } from "@/lib/home/connect/hook";
import { hookInput, runProgram } from "../guard/scene";
import { startServer } from "../support/processes";
import { dispatcher, eventually } from "../work/scene";

export const socketsIn = (dir) => readdirSync(join(dir, "orgate/sockets"));

/** Starts `orgate serve` or `orgate dispatch` until the test ends, and gives its process once it answers hooks. */
export async function startOrgate(command, dir) {
  if (command === "serve") {
    const server = await startServer(dir);
    onTestFinished(() => server.stop());
    return { child: server.process, url: server.url };
  }
  const { child } = dispatcher(dir);
  await eventually(() => post(join(dir, "orgate/sockets/hook"), "/").then(({ status }) => status)).toBe(401);
  return { child, url: undefined };
}

/** Connects an agent, and gives what its runtime would start. */
export async function connected(dir, agent) {
  await ensureConnected({ dir, agent, runtime: "claude" });
  const read = (file) => JSON.parse(readFileSync(join(dir, "agents", agent, file), "utf8"));
  return {
    hook: read(".claude/settings.json").hooks.PreToolUse[0].hooks[0].command,
    server: read(".mcp.json").mcpServers.orgate,
  };
}

/** Runs the installed command. With `onlySocket`, the command that it would fall back on is one that always blocks. */
export function askHook(dir, agent, tool, input, { env = {}, onlySocket = true } = {}) {
  const installed = hookCommand({ dir, agent, runtime: "claude" });
  const command = onlySocket ? installed.replace(process.execPath, "/bin/false") : installed;
  return runProgram(["/bin/sh", "-c", command], hookInput(tool, input, join(dir, "agents", agent)), env);
}

export const toolCall = (name, args = {}) =>
  JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params: { name, arguments: args } });

export const mcpHeaders = (credential) => ({
  authorization: `Bearer ${credential}`,
  accept: "application/json, text/event-stream",
  "content-type": "application/json",
});

export async function post(socket, path, credential = "", body = toolCall("list_agents")) {
  const { path: socketPath, release } = shortName(socket);
  return new Promise<{ status: number; text: string }>((resolve, reject) =>
    request({ socketPath, path, method: "POST", agent: false, headers: mcpHeaders(credential) }, async (reply) =>
      resolve({ status: reply.statusCode!, text: await text(reply) }),
    )
      .on("error", reject)
      .end(body),
  ).finally(release);
}
