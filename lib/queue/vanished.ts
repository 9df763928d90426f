import type { Text } from "@/lib/common/text";
import { isLoss } from "@/lib/home/expected-file";
import type { Snapshot } from "@/lib/home/snapshot";
import { describeSuspension } from "@/lib/home/suspension";

/** What has vanished of an agent, if anything. It may well come back. */
export function absenceOf(snapshot: Snapshot, id: string): Text | undefined {
  const cause = snapshot.suspensionOf(id);
  if (cause) return describeSuspension(id, cause);
  const { problem } = snapshot.profile(id);
  if (isLoss(problem)) return problem!.text;
  return !snapshot.has(id) && snapshot.isExpected(id) ? describeSuspension(id, "gone") : undefined;
}

// It names nobody, since the manager may be hidden from whoever reads it.
const LINE_BROKEN: Text = {
  en: "A row on the reporting line has disappeared from org.toml.",
  zh: "主管關係上有一筆資料從 org.toml 消失了。",
};

/** Two agents look unrelated while the row of a manager between them is away. */
export function breakAbove(snapshot: Snapshot, ids: readonly string[]): Text | undefined {
  const { org } = snapshot;
  const isBroken = (id: string): boolean => {
    const top = org!.walkUp(id).at(-1) ?? id;
    return snapshot.lostRow(top) || snapshot.lostRow(org!.managerOf(top));
  };
  return org && ids.some(isBroken) ? LINE_BROKEN : undefined;
}
