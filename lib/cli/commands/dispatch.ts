import type { Command } from "commander";
import { operatorContext } from "../operator";
import { printJson, printTable } from "../print";

type Options = { once?: boolean; json?: boolean };

export function addDispatchCommand(program: Command): void {
  program
    .command("dispatch")
    .description("start queued work, fire schedules and take in the bus, as serve does, with no dashboard")
    .option("--once", "do one round, wait for its runs, and print what became of each item")
    .option("--json", "with --once, print the items as JSON")
    .action(async ({ once, json }: Options, command: Command) => {
      const context = await operatorContext(command);
      if (!once) return onStop((await import("@/lib/server/dispatcher")).startDispatcher(context.runtime));
      const { Dispatcher } = await import("@/lib/operations/work/dispatch/dispatcher");
      const { getWork } = await import("@/lib/operations/work/queue/read-work");
      const ids = new Set<string>();
      const dispatcher = new Dispatcher(context.runtime, (id) => ids.add(id));
      onStop(() => dispatcher.stop());
      await dispatcher.once();
      const items = await Promise.all([...ids].map((id) => getWork.run(context, { id })));
      if (json) return printJson({ items });
      if (items.length === 0) return console.log("Nothing was started.");
      const rows = items.map(({ id, sender, target, state, message }) => [
        id,
        sender ?? "",
        target ?? "",
        state,
        message ?? "",
      ]);
      printTable([["ID", "FROM", "TO", "STATE", "WHY"], ...rows]);
    });
}

/** Runners are in process groups of their own, where the terminal's Ctrl-C does not reach them. */
function onStop(stop: () => Promise<void>): void {
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => void stop());
}
