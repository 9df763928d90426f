import type { Db } from "@/lib/store/store";
import { dayOf, NewCounts } from "@/lib/store/traffic";
import type { WorkRow } from "@/lib/store/work";

/** Work that enters the queue without a row in the logs. Any other was counted from its row. */
const UNLOGGED: readonly WorkRow["source"][] = ["bus", "schedule", "autopilot"];

/** Counts such work the first time that it starts, in the transaction that starts it. */
export async function countStart(db: Db, item: WorkRow): Promise<void> {
  const { source, sender, target, attempt } = item;
  if (!UNLOGGED.includes(source) || attempt > 1 || sender === target) return;
  const counts = new NewCounts();
  counts.add(dayOf(Date.now()), item, source === "bus" ? "taken_from_bus" : "direct");
  await counts.saveTo(db);
}
