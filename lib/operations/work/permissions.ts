import type { Refusal } from "@/lib/common/refusal";
import type { Snapshot } from "@/lib/home/snapshot";
import { workRefusals } from "./refusals";

export type Permission = "can_send_cross_agent" | "can_schedule_tasks" | "can_create_agents";

/** An absent permission is on. Any written value but `true` is off, so that a quoted "false" does what was meant. */
export function missingPermission(snapshot: Snapshot, agent: string, permission: Permission): Refusal | undefined {
  const written = snapshot.profile(agent).value?.permissions[permission] ?? true;
  return written === true ? undefined : workRefusals.permission_denied({ agent, permission });
}
