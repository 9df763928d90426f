import type { Command } from "commander";
import { catchUp } from "@/lib/changes/catch-up";
import { Dispatcher } from "@/lib/dispatch/dispatcher";
import { getWork } from "@/lib/operations/work/read-work";
import { startDispatcher } from "@/lib/server/dispatcher";
import { serveRuns } from "@/lib/server/run-sockets";
import { watchHome } from "@/lib/server/watch-home";
import { onStop, operatorContext } from "./operator";
import { printJson, printTable } from "./print";

export type DispatchFlags = { once?: boolean; json?: boolean };

/** Runners are in process groups of their own, where the terminal's Ctrl-C does not reach them, so this stops them. */
export async function runDispatch(command: Command, { once, json }: DispatchFlags): Promise<void> {
  const context = await operatorContext(command);
  // Work for an agent that left is only ended once that is recorded, and no server may be running to do it.
  await catchUp(context.instance).catch((error: Error) => console.error(error.message));
  const stopServingRuns = await serveRuns(context.instance);
  if (!once) {
    const stops = [watchHome(context.instance), startDispatcher(context.instance)];
    return onStop(() => Promise.all(stops.map((stop) => stop())).then(stopServingRuns));
  }

  const ids = new Set<string>();
  const dispatcher = new Dispatcher(context.instance, (id) => ids.add(id));
  onStop(() => dispatcher.stop());
  await dispatcher.once().finally(stopServingRuns);
  const items = await Promise.all([...ids].map((id) => getWork.run(context, { id })));
  if (json) return printJson({ items });
  if (items.length === 0) return console.log("Nothing was started.");
  const rows = items.map((item) => [item.id, item.sender ?? "", item.target ?? "", item.state, item.message ?? ""]);
  printTable([["ID", "FROM", "TO", "STATE", "WHY"], ...rows]);
}
