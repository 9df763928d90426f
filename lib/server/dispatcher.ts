import type { Runtime } from "@/lib/operations/runtime";

/** Dispatches until the returned function is called. */
export function startDispatcher(_runtime: Runtime): () => Promise<void> {
  return async () => {};
}
