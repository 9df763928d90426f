import { setTimeout as sleep } from "node:timers/promises";
import type { Db } from "./store";

export type Write = (db: Db) => Promise<unknown>;

const LONGEST_MS = 50;
/** Longer than a waiting writer sleeps between two tries. */
const PAUSE_MS = 8;

/**
 * Makes the writes in order, each one whole, and lets other writers in every so often. A crash may therefore come
 * between any two, so the caller must be able to go on from there.
 */
export async function inShortTransactions(db: Db, writes: readonly Write[]): Promise<void> {
  for (let next = 0; next < writes.length;) {
    if (next > 0) await sleep(PAUSE_MS);
    await db.transaction().execute(async (locked) => {
      const until = performance.now() + LONGEST_MS;
      do await writes[next++]!(locked);
      while (next < writes.length && performance.now() < until);
    });
  }
}

export function inChunks<Item>(items: readonly Item[], size: number): Item[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, index) =>
    items.slice(index * size, (index + 1) * size),
  );
}
