import type { Command } from "commander";
import type { DispatchFlags } from "../actions/run-dispatch";

export function addDispatchCommands(program: Command): void {
  program
    .command("dispatch")
    .description("start queued work, fire schedules and take in the bus, as serve does, with no dashboard")
    .option("--once", "do one round, wait for its runs, and print what became of each item")
    .option("--json", "with --once, print the items as JSON")
    .action(async (flags: DispatchFlags, command: Command) =>
      (await import("../actions/run-dispatch")).runDispatch(command, flags),
    );
  program
    .command("run")
    .description("start a session as an agent on this terminal, confined as its runs are")
    .argument("<id>", "the agent")
    .argument("[command...]", "what to start, after -- (default: the agent's runtime)")
    .action(async (id: string, words: string[], _: object, command: Command) =>
      (await import("../actions/run-session")).runSession(command, id, words),
    );
}
