import { Readable } from "node:stream";
import { serveStdio, StdioServerTransport } from "@modelcontextprotocol/server/stdio";
import { translator } from "@/lib/common/text";
import type { Actor } from "@/lib/core/actor";
import { Instance } from "@/lib/core/instance";
import { enclosingGrantedRun } from "@/lib/gate/enclosing-run";
import { identify } from "@/lib/gate/identify";
import { messagesWithinLimits } from "./limit-messages";
import { createMcpServer } from "./server";

/** Serves the agent that the environment names, once it has proved who it is. */
export async function serveMcpOnStdio(dir: string, env: NodeJS.ProcessEnv): Promise<void> {
  const instance = new Instance(dir);
  const agent = env.DUDUCLAW_AGENT_ID?.trim() ?? "";
  const unproven = await identify(instance, agent, env.DUDUCLAW_AGENT_TOKEN?.trim() ?? "");
  if (unproven)
    console.error(`orgate: warning: going on only because require_identity_token is false. ${unproven.message}`);
  // With no database there are no runs, and starting must not create one.
  const enclosing = instance.hasDatabase() ? await enclosingGrantedRun(instance) : undefined;
  const run = enclosing ?? { grant: env.ORGATE_DELEGATION_ID || undefined, work: env.ORGATE_WORK_ID || undefined };
  const actor: Actor = { role: "agent", id: agent, name: agent, agent, ...run };
  const messages = Readable.from(messagesWithinLimits(process.stdin, process.stdout));
  serveStdio(() => createMcpServer({ instance, actor, via: "mcp", t: translator("en") }), {
    transport: new StdioServerTransport(messages),
    onerror: (error) => console.error(`orgate: ${error.message}`),
  });
}
