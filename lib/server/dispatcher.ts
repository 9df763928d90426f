import type { Instance } from "@/lib/core/instance";
import { Dispatcher, ROUND_PAUSE_MS } from "@/lib/dispatch/dispatcher";
import { Retention } from "@/lib/dispatch/retention";
import { repeat } from "./repeat";

/** Dispatches, and removes what is past its retention, until the returned function is called. */
export function startDispatcher(instance: Instance): () => Promise<void> {
  const [dispatcher, retention] = [new Dispatcher(instance), new Retention(instance)];
  const stops = [repeat(ROUND_PAUSE_MS, () => dispatcher.round()), repeat(5000, () => retention.round())];
  return async () => {
    retention.stop();
    await Promise.all(stops.map((stop) => stop()));
    await dispatcher.stop();
  };
}
