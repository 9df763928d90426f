import { useApi } from "@/components/api/use-api";
import type { Reply } from "@/lib/core/operation";
import type { getChartPairs } from "@/lib/operations/chart/chart";

/** What the chart draws beyond the directory. It does not wait for this. */
export function useLinks(): Partial<Reply<typeof getChartPairs>> {
  return useApi("org", "getChartPairs").data ?? {};
}
