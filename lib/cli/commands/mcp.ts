import type { Command } from "commander";
import { homeOf } from "../actions/operator";

export function addMcpCommand(program: Command): void {
  program
    .command("mcp")
    .description("serve MCP on stdio to the agent that DUDUCLAW_AGENT_ID and DUDUCLAW_AGENT_TOKEN name")
    .action(async (_options: object, command: Command) => (await import("../actions/run-mcp")).runMcp(homeOf(command)));
}
