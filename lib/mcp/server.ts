import { boundAgent } from "@/lib/core/actor";
import "@/lib/operations/change-hooks";
import {
  ProtocolError,
  ProtocolErrorCode,
  Server,
  type CallToolResult,
  type Tool as Listed,
} from "@modelcontextprotocol/server";
import * as z from "zod";
import { lazy } from "@/lib/common/collections";
import { LIMITS } from "@/lib/common/limits";
import type { Context } from "@/lib/core/operation";
import { checkToolCall } from "@/lib/gate/check-tool-call";
import { requireStanding } from "@/lib/gate/identify";
import { errorReply } from "@/lib/http/error-reply";
import { httpRefusals } from "@/lib/http/refusals";
import { version } from "@/package.json";
import { withAgentIds } from "./agent-arguments";
import { boardTools } from "./board-tools";
import { grantTools } from "./grant-tools";
import { orgTools } from "./org-tools";
import { readArguments } from "./read-arguments";
import type { Tool } from "./tool";
import { workTools } from "./work-tools";

const TOOLS = new Map([...workTools, ...boardTools, ...orgTools, ...grantTools].map((tool) => [tool.name, tool]));

const listing = lazy(() =>
  [...TOOLS.values()].map(({ name, description, input, readOnly = false }): Listed => ({
    name,
    description,
    inputSchema: z.toJSONSchema(input, { io: "input" }) as Listed["inputSchema"],
    annotations: { readOnlyHint: readOnly },
  })),
);

const INSTRUCTIONS =
  "Orgate passes work between the agents of your team. list_agents shows whom you can work with, and inbox_take " +
  "gives you work that others sent. A denial is the team's policy: ask your manager, and do not try another tool.";

/**
 * The MCP server for one agent. It is the SDK's low-level one because over HTTP a server is made for each request,
 * and the high-level one would register every tool each time.
 */
export function createMcpServer(context: Context): Server {
  const server = new Server({ name: "orgate", version }, { capabilities: { tools: {} }, instructions: INSTRUCTIONS });
  server.setRequestHandler("tools/list", () => ({ tools: listing() }));
  server.setRequestHandler("tools/call", ({ params }) => {
    const tool = TOOLS.get(params.name);
    if (!tool)
      throw new ProtocolError(ProtocolErrorCode.InvalidParams, `There is no tool named ${params.name.slice(0, 100)}.`);
    return answer(context, tool, params.arguments ?? {});
  });
  return server;
}

/** Whether a JSON-RPC message calls a tool that runs the change pipeline. */
export function changesOrg({ method, params }: Record<string, unknown> = {}): boolean {
  return method === "tools/call" && TOOLS.get((params as { name: string } | null)?.name ?? "")?.changesOrg === true;
}

async function answer(context: Context, tool: Tool, args: unknown): Promise<CallToolResult> {
  const unmatched: string[] = [];
  try {
    await context.instance.home.sweepIfNamesMain(args);
    const snapshot = context.instance.home.snapshot();
    await requireStanding(context, snapshot, tool.name);
    if (Buffer.byteLength(JSON.stringify(args)) > LIMITS.requestBytes)
      throw httpRefusals.request_too_large({ mebibytes: LIMITS.requestBytes / 2 ** 20 });
    const input = withAgentIds(snapshot, boundAgent(context.actor)!, readArguments(tool, args), unmatched);
    await checkToolCall(context, tool.name, input, snapshot);
    const result = await tool.run(context, input, snapshot);
    return { content: [{ type: "text", text: typeof result === "string" ? result : JSON.stringify(result) }] };
  } catch (error) {
    const { message } = errorReply(error).body.error;
    const hint = unmatched.length > 0 ? " list_agents gives the ids and names that you can use." : "";
    return { content: [{ type: "text", text: message + hint }], isError: true };
  }
}
