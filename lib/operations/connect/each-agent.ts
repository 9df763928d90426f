import { setImmediate as breathe } from "node:timers/promises";
import { isRefusal } from "@/lib/common/refusal";
import type { Text } from "@/lib/common/text";
import type { Snapshot } from "@/lib/home/snapshot";
import { isReservedId } from "@/lib/policy/ids";

const CAUSES_SHOWN = 5;

/** The agents that have a folder to hold settings, and an id that may sign in. */
export function connectableAgents(snapshot: Snapshot): string[] {
  return snapshot.ids().filter((id) => snapshot.hasFolder(id) && !isReservedId(id));
}

/** Works through many agents without stalling the server, and without one's broken file stopping the rest. */
export async function forEachAgent(
  ids: readonly string[],
  work: (id: string) => unknown,
): Promise<{ agents: string[]; causes: Text[] } | undefined> {
  const failures = new Map<string, Text>();
  for (const id of ids) {
    try {
      await work(id);
    } catch (error) {
      if (!isRefusal(error)) throw error;
      failures.set(id, error.text);
    }
    await breathe();
  }
  if (failures.size === 0) return undefined;
  return { agents: [...failures.keys()], causes: [...failures.values()].slice(0, CAUSES_SHOWN) };
}
