import { catchUp } from "@/lib/changes/catch-up";
import type { Instance } from "@/lib/core/instance";
import { addUsageLeftBehind } from "@/lib/store/grant-usage";
import { repeat } from "./repeat";

const PAUSE_MS = 700;

/** Keeps lists fresh, and records outside edits as they happen. Decisions do not wait for this: each checks for itself. */
export function watchHome(instance: Instance): () => Promise<void> {
  let recorded: string | undefined;
  return repeat(PAUSE_MS, async () => {
    recorded = await catchUp(instance, recorded);
    await addUsageLeftBehind(instance.store);
  });
}
