import { setTimeout as sleep } from "node:timers/promises";

/** Runs `round` again and again, pausing between, until the returned function is called. A lasting failure is logged once. */
export function repeat(pauseMs: number, round: () => Promise<void>): () => Promise<void> {
  const stopping = new AbortController();
  const running = (async () => {
    let lastFailure = "";
    while (!stopping.signal.aborted) {
      try {
        await round();
        lastFailure = "";
      } catch (error) {
        if (String(error) !== lastFailure) console.error((error as Error).message);
        lastFailure = String(error);
      }
      await sleep(pauseMs, undefined, { signal: stopping.signal }).catch(() => {});
    }
  })();
  return () => {
    stopping.abort();
    return running;
  };
}
