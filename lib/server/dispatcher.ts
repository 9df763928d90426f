import type { Instance } from "@/lib/core/instance";
import { Dispatcher, ROUND_PAUSE_MS } from "@/lib/dispatch/dispatcher";
import { repeat } from "./repeat";

/** Dispatches until the returned function is called. */
export function startDispatcher(instance: Instance): () => Promise<void> {
  const dispatcher = new Dispatcher(instance);
  const stopRounds = repeat(ROUND_PAUSE_MS, () => dispatcher.round());
  return async () => {
    await stopRounds();
    await dispatcher.stop();
  };
}
