import { randomBytes } from "node:crypto";
import { Client, StreamableHTTPClientTransport, type Transport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { readIdentityKey, signAgent } from "@/lib/home/identity";
import { write } from "../support/home";
import { ORGATE_BIN } from "../support/processes";

// oxlint-disable-next-line typescript/no-explicit-any -- tests look into replies freely
export type ToolReply = { ok: boolean; text: string; value: any };
export type McpClient = {
  sdk: Client;
  call(tool: string, args?: Record<string, unknown>): Promise<ToolReply>;
  /** What a server on stdio has written to stderr. */
  printed(): string;
  close(): Promise<void>;
};

async function connect(transport: Transport): Promise<McpClient> {
  const sdk = new Client({ name: "orgate-tests", version: "1" });
  let printed = "";
  if (transport instanceof StdioClientTransport) transport.stderr!.on("data", (chunk) => (printed += chunk));
  await sdk.connect(transport);
  return {
    sdk,
    async call(name, args = {}) {
      const { content, isError } = await sdk.callTool({ name, arguments: args });
      const { text } = content[0] as { text: string };
      return { ok: !isError, text, value: isError ? undefined : JSON.parse(text) };
    },
    printed: () => printed,
    close: () => sdk.close(),
  };
}

/** The environment that proves an agent to `orgate mcp`. */
export function identityOf(dir: string, id: string): Record<string, string> {
  if (!readIdentityKey(dir)) write(dir, "identity.key", randomBytes(32));
  return { DUDUCLAW_HOME: dir, DUDUCLAW_AGENT_ID: id, DUDUCLAW_AGENT_TOKEN: signAgent(readIdentityKey(dir)!, id) };
}

/** The official client on the built `orgate mcp`. The caller closes it. */
export function stdioClient(dir: string, id: string, more: Record<string, string> = {}): Promise<McpClient> {
  const env = { ...identityOf(dir, id), ...more };
  return connect(
    new StdioClientTransport({ command: process.execPath, args: [ORGATE_BIN, "mcp"], env, stderr: "pipe" }),
  );
}

/** The official client on a server's /mcp. The caller closes it. */
export function httpClient(url: string, token: string): Promise<McpClient> {
  const requestInit = { headers: { authorization: `Bearer ${token}` } };
  return connect(new StreamableHTTPClientTransport(new URL("/mcp", url), { requestInit }));
}
