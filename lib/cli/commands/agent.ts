import { Option, type Command } from "commander";
import { count } from "@/lib/common/text";
import { agentFolder } from "@/lib/files/paths";
import { RUNTIME_NAMES, RUNTIMES, type AgentRuntime } from "@/lib/home/connect/runtimes";
import { failure, homeOf, runAsOperator } from "../actions/operator";

const GUARDS: Record<AgentRuntime, string> = {
  claude: "The file guard is in .claude/settings.json, and passed its test.",
  codex: "The file guard is in .codex/hooks.json, and passed its test. Codex now trusts it and the folder.",
  gemini:
    "The file guard is there too, and passed its test. Gemini now trusts the folder. On Linux its sandbox needs bubblewrap.",
};

export function addAgentCommands(program: Command): void {
  const agent = program.command("agent").description("set agents up to work under Orgate");
  agent
    .command("connect [id]")
    .description("sign an agent, give it the MCP server, and install its file guard")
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
        console.log(GUARDS[used]);
        console.log(`Start ${used} in ${homeOf(command)}/${agentFolder(id)}.`);
      },
    );

  agent
    .command("disconnect <id>")
    .description("take the MCP server and the file guard out of one of an agent's runtimes")
    .addOption(new Option("--runtime <name>", "which one (default: its only one)").choices(RUNTIME_NAMES))
    .action(async (id: string, options: { runtime?: AgentRuntime }, command: Command) => {
      const { disconnectAgent, getConnection } = await import("@/lib/operations/connect");
      const { runtimes } = await runAsOperator(command, getConnection, { id });
      const connected = runtimes.flatMap((status) => (status.connected ? status.runtime : []));
      const runtime = options.runtime ?? connected[0];
      if (!runtime) throw failure(`${id} is not connected.`);
      if (!options.runtime && connected.length > 1)
        throw failure(`${id} is connected under ${connected.join(" and ")}. Name one with --runtime.`);
      await runAsOperator(command, disconnectAgent, { id, runtime });
      console.log(`Disconnected ${id} from ${runtime}. Its other servers and settings stay.`);
    });

  // The launcher sends `orgate hook` elsewhere. This lists it in the help, and catches options put before it.
  program
    .command("hook")
    .description("the file guard, which a runtime runs before each tool call")
    .requiredOption("--agent <id>", "the agent whose calls it judges")
    .action(() => Promise.reject(failure("Put hook first: orgate hook --agent ID --home DIR")));
}
