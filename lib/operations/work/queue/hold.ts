import type { Text } from "@/lib/common/text";
import type { Snapshot } from "@/lib/home/snapshot";
import type { WorkRow } from "@/lib/store/work";
import { ruleOn, type Ruling } from "../ruling";

export type Parties = Pick<WorkRow, "sender" | "target" | "source">;

const MAY_BE_SELF = new Set<WorkRow["source"]>(["task", "plan", "schedule"]);
/** The statuses that DuDuClaw gives an agent that is not coming back. */
const GONE = new Set(["deleted", "terminated"]);

export function ruleOnQueued(snapshot: Snapshot, { sender, target, source }: Parties): Ruling {
  const permission = source === "schedule" ? "can_schedule_tasks" : undefined;
  return ruleOn(snapshot, { sender, target, mayBeSelf: MAY_BE_SELF.has(source), permission });
}

/** Why accepted work has to wait, if the "no" is one that passes: a paused agent, or a file that cannot be read. */
export function holdOn(snapshot: Snapshot, { decision, objection }: Ruling): Text | undefined {
  switch (objection?.reason) {
    case "config_unavailable":
    case "org_unavailable":
      return objection.cause;
    case "a2a_not_trusted":
      return snapshot.configFile.problem?.text;
    case "unknown_agent":
      return snapshot.orgFile.problem?.text;
    case "agent_inactive":
      return GONE.has(snapshot.profile(decision.evidence.agent!).value?.status ?? "") ? undefined : objection.cause;
    default:
      return undefined;
  }
}
