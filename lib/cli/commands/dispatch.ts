import type { Command } from "commander";
import type { DispatchFlags } from "../actions/run-dispatch";

export function addDispatchCommand(program: Command): void {
  program
    .command("dispatch")
    .description("start queued work, fire schedules and take in the bus, as serve does, with no dashboard")
    .option("--once", "do one round, wait for its runs, and print what became of each item")
    .option("--json", "with --once, print the items as JSON")
    .action(async (flags: DispatchFlags, command: Command) =>
      (await import("../actions/run-dispatch")).runDispatch(command, flags),
    );
}
