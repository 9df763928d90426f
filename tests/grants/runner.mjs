// Plays an agent's runtime: reads the settings that `orgate agent connect` wrote, and makes the calls that its work
// lists, each through the hook and, for Orgate's own tools, through the MCP server too. It prints what became of them.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

const json = (file) => JSON.parse(readFileSync(file, "utf8"));
const { calls, hideEnvironment } = JSON.parse(readFileSync(0, "utf8").split("\n", 1)[0]);
const [{ command: hook }] = json(".claude/settings.json").hooks.PreToolUse[0].hooks;
const server = json(".mcp.json").mcpServers.orgate;

const client = new Client({ name: "runner", version: "1" });
await client.connect(
  new StdioClientTransport({ ...server, env: { ...(!hideEnvironment && process.env), ...server.env } }),
);

const outcomes = [];
for (const [tool_name, tool_input] of calls) {
  const input = JSON.stringify({ hook_event_name: "PreToolUse", cwd: process.cwd(), tool_name, tool_input });
  const { status, stderr } = spawnSync("/bin/sh", ["-c", hook], { input, encoding: "utf8" });
  const outcome = { hook: status === 0 ? "ok" : stderr };
  if (tool_name.startsWith("mcp__orgate__")) {
    const name = tool_name.replace("mcp__orgate__", "");
    const { isError, content } = await client.callTool({ name, arguments: tool_input });
    outcome.mcp = isError ? content[0].text : "ok";
  }
  outcomes.push(outcome);
}
await client.close();
console.log(JSON.stringify(outcomes));
