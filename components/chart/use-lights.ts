import { useMemo } from "react";
import { useApi } from "@/components/api/use-api";
import { addTo } from "@/lib/common/collections";
import type { ReachGroup } from "@/lib/operations/chart/chart";
import type { AllowReason } from "@/lib/policy/decide";
import { type Forest, TOP } from "@/lib/policy/forest";

/** Whom the selected agent may delegate to. */
export interface Lights {
  groups: ReachGroup[];
  reasons: ReadonlyMap<string, AllowReason>;
  /** How many are lit below each agent, to show on one that is folded. */
  below: ReadonlyMap<string, number>;
}

export function useLights(forest: Forest, selected?: string): { lights?: Lights; error: Error | null } {
  const { data, error } = useApi("org", "getReach", { id: selected ?? "" }, { enabled: selected !== undefined });
  const lights = useMemo(() => {
    if (!data) return undefined;
    const reasons = new Map(data.groups.flatMap(({ reason, ids }) => ids.map((id) => [id, reason] as const)));
    const below = new Map<string, number>();
    for (const id of forest.below(TOP).reverse()) {
      addTo(below, forest.parentOf(id), (below.get(id) ?? 0) + (reasons.has(id) ? 1 : 0));
    }
    return { groups: data.groups, reasons, below };
  }, [data, forest]);
  return { lights, error };
}
