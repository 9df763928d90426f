import { useApi } from "@/components/api/use-api";
import type { ReplyOf } from "@/lib/server/api-types";

export type DispatchStatus = ReplyOf<"getDispatchStatus">;
export type RunnerSummary = DispatchStatus["runners"][number];

/** The pulse has no topic for the sandbox. */
const READ_EVERY_MS = 1500;

export function useDispatchStatus(): { data?: DispatchStatus; error: Error | null } {
  return useApi("org", "getDispatchStatus", {}, { refetchInterval: READ_EVERY_MS });
}
