import { setTimeout as sleep } from "node:timers/promises";

/** How many rows a job with many to write handles in one transaction. */
export const BATCH = 50;

/** Long enough for another process that is waiting for the database to get it. */
export function betweenBatches(): Promise<void> {
  return sleep(5);
}
