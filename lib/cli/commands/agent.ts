import { Option, type Command } from "commander";
import { count } from "@/lib/common/text";
import { agentFolder } from "@/lib/files/paths";
import { RUNTIME_NAMES, RUNTIMES, type AgentRuntime } from "@/lib/home/connect/runtimes";
import { failure, homeOf, runAsOperator } from "../actions/operator";

const PROTECTIONS: Record<AgentRuntime, string> = {
  claude: "The file guard is in .claude/settings.json, and passed its test.",
  codex: "Its sandbox is workspace-only. Codex reads these settings only once you trust the folder.",
  gemini:
    "Its tools are sandboxed, which on Linux needs bubblewrap. Gemini reads these settings only once you trust the folder.",
};

export function addAgentCommands(program: Command): void {
  program
    .command("agent")
    .description("set agents up to work under Orgate")
    .command("connect [id]")
    .description("sign an agent, give it the MCP server, and install its file guard or sandbox")
    .addOption(
      new Option("--runtime <name>", "what runs it (default: what it uses now, else claude)").choices(RUNTIME_NAMES),
    )
    .option("--all", "connect every agent")
    .action(
      async (id: string | undefined, { runtime, all }: { runtime?: AgentRuntime; all?: boolean }, command: Command) => {
        if ((id === undefined) === !all) throw failure("Name one agent, or pass --all.");
        const { connectAgent, connectAgents } = await import("@/lib/operations/connect/connect-agent");
        if (id === undefined) {
          const { connected } = await runAsOperator(command, connectAgents, { runtime });
          return console.log(`Connected ${count(connected, "agent")}.`);
        }
        const used = (await runAsOperator(command, connectAgent, { id, runtime })).runtimes[0]!.runtime;
        console.log(`Connected ${id}. The MCP server and its identity are in ${RUNTIMES[used].file}.`);
        console.log(PROTECTIONS[used]);
        console.log(`Start ${used} in ${homeOf(command)}/${agentFolder(id)}.`);
      },
    );

  // The launcher sends `orgate hook` elsewhere. This lists it in the help, and catches options put before it.
  program
    .command("hook")
    .description("the file guard, which Claude Code runs before each tool call")
    .requiredOption("--agent <id>", "the agent whose calls it judges")
    .action(() => Promise.reject(failure("Put hook first: orgate hook --agent ID --home DIR")));
}
