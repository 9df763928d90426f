import type { Snapshot } from "@/lib/home/snapshot";
import type { Outcome } from "../changes/outcome";
import type { Context } from "../operation";

export type Replay = Record<string, never>;

export async function replayOf(
  _context: Context,
  _change: { snapshot: Snapshot; outcome: Outcome },
): Promise<Replay | null> {
  return null;
}
