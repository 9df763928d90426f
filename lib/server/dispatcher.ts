import type { Runtime } from "@/lib/core/instance";
import { Dispatcher, ROUND_PAUSE_MS } from "@/lib/dispatch/dispatcher";
import { repeat } from "./repeat";

/** Dispatches until the returned function is called. */
export function startDispatcher(runtime: Runtime): () => Promise<void> {
  const dispatcher = new Dispatcher(runtime);
  const stopRounds = repeat(ROUND_PAUSE_MS, () => dispatcher.round());
  return async () => {
    await stopRounds();
    await dispatcher.stop();
  };
}
