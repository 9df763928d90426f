import type { Command } from "commander";
import { Dispatcher } from "@/lib/operations/work/dispatch/dispatcher";
import { getWork } from "@/lib/operations/work/queue/read-work";
import { startDispatcher } from "@/lib/server/dispatcher";
import { onStop, operatorContext } from "./operator";
import { printJson, printTable } from "./print";

export type DispatchFlags = { once?: boolean; json?: boolean };

/** Runners are in process groups of their own, where the terminal's Ctrl-C does not reach them, so this stops them. */
export async function runDispatch(command: Command, { once, json }: DispatchFlags): Promise<void> {
  const context = await operatorContext(command);
  if (!once) return onStop(startDispatcher(context.runtime));

  const ids = new Set<string>();
  const dispatcher = new Dispatcher(context.runtime, (id) => ids.add(id));
  onStop(() => dispatcher.stop());
  await dispatcher.once();
  const items = await Promise.all([...ids].map((id) => getWork.run(context, { id })));
  if (json) return printJson({ items });
  if (items.length === 0) return console.log("Nothing was started.");
  const rows = items.map((item) => [item.id, item.sender ?? "", item.target ?? "", item.state, item.message ?? ""]);
  printTable([["ID", "FROM", "TO", "STATE", "WHY"], ...rows]);
}
