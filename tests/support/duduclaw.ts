import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { offline } from "./offline";

/** The real gateway's command. Without it, the tests and benchmarks that need it are skipped. */
export const DUDUCLAW_BIN = process.env.DUDUCLAW_BIN;

/** DuDuClaw looks for updates, so it runs with no network. */
export function duduclawCommand(...args: string[]): { command: string; args: string[] } {
  return offline(DUDUCLAW_BIN!, ...args);
}

export type ToolAnswer = { isError: boolean; text: string };
export type McpSession = {
  call: (tool: string, args?: Record<string, unknown>) => Promise<ToolAnswer>;
  close: () => Promise<void>;
};

/** DuDuClaw's MCP server, as one agent. After 100 calls it only answers "Rate limited". */
export async function duduclawMcp(dir: string, agent: string, env: Record<string, string> = {}): Promise<McpSession> {
  const identity = { DUDUCLAW_HOME: dir, DUDUCLAW_AGENT_ID: agent, DUDUCLAW_MCP_ALLOW_UNAUTHENTICATED: "1", HOME: dir };
  const client = new Client({ name: "orgate-tests", version: "1" });
  await client.connect(
    new StdioClientTransport({ ...duduclawCommand("mcp-server"), env: { ...identity, ...env }, stderr: "ignore" }),
  );
  return {
    async call(name, args = {}) {
      const { isError, content } = await client.callTool({ name, arguments: args });
      return {
        isError: isError === true,
        text: content.map((part) => (part.type === "text" ? part.text : "")).join("\n"),
      };
    },
    close: () => client.close(),
  };
}
