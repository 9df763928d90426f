import { existsSync } from "node:fs";
import type { Command } from "commander";
import { failure, homeOf } from "../operator";

export function addMcpCommand(program: Command): void {
  program
    .command("mcp")
    .description("serve MCP on stdio to the agent that DUDUCLAW_AGENT_ID and DUDUCLAW_AGENT_TOKEN name")
    .action(async (_options: object, command: Command) => {
      const dir = homeOf(command);
      if (!existsSync(dir)) throw failure(`There is no home at ${dir}. Name one with --home or DUDUCLAW_HOME.`);
      await (await import("@/lib/mcp/stdio")).serveMcpOnStdio(dir, process.env);
    });
}
