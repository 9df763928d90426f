import { useApi } from "@/components/api/use-api";
import type { getChartPairs } from "@/lib/operations/chart/chart";
import type { Reply } from "@/lib/operations/operation";

/** What the chart draws beyond the directory. It does not wait for this. */
export function useLinks(): Partial<Reply<typeof getChartPairs>> {
  return useApi<Reply<typeof getChartPairs>>("org", "/api/chart/pairs").data ?? {};
}
