import { catchUp } from "@/lib/changes/catch-up";
import type { Instance } from "@/lib/core/instance";
import { preparePolicies } from "@/lib/home/prepared-policies";
import { addUsageLeftBehind } from "@/lib/store/grant-usage";
import { repeat } from "./repeat";

const PAUSE_MS = 700;

/** Keeps lists fresh, and records outside edits as they happen. Decisions do not wait for this: each checks for itself. */
export function watchHome(instance: Instance): () => Promise<void> {
  let recorded: string | undefined;
  let prepared: string | undefined;
  return repeat(PAUSE_MS, async () => {
    const policies = instance.home.policies.current().value;
    if (policies && policies !== prepared) preparePolicies(instance.dir, [(prepared = policies)]);
    recorded = await catchUp(instance, recorded);
    await addUsageLeftBehind(instance.store);
  });
}
