import type { Text } from "@/lib/common/text";
import { isGone } from "@/lib/home/agent-file";
import type { Snapshot } from "@/lib/home/snapshot";
import { decide, type Decision } from "@/lib/policy/decide";
import { causeOf } from "@/lib/policy/explain";
import type { WorkRow } from "@/lib/store/work";
import { absenceOf, breakAbove } from "./vanished";

export type Parties = Pick<WorkRow, "sender" | "target" | "source">;

const MAY_BE_SELF = new Set<WorkRow["source"]>(["task", "plan", "schedule"]);

export function ruleOnQueued(snapshot: Snapshot, { sender, target, source }: Parties): Decision {
  // A reply comes back along the route that its request went, and needs none of its own.
  if (source === "reply") return decide(snapshot, target, sender, { mayBeSelf: true });
  const permission = source === "schedule" ? "can_schedule_tasks" : undefined;
  return decide(snapshot, sender, target, { mayBeSelf: MAY_BE_SELF.has(source), permission });
}

/** Why accepted work has to wait, if the "no" is one that passes: a paused agent, a file that cannot be read, a policy that fails. */
export function holdOn(snapshot: Snapshot, decision: Decision): Text | undefined {
  switch (decision.reason) {
    case "config_unavailable":
    case "org_unavailable":
    case "policies_unavailable":
    case "policy_error":
      return causeOf(decision);
    case "a2a_not_trusted":
      return snapshot.configFile.problem?.text;
    case "unknown_agent":
      return snapshot.orgFile.problem?.text ?? absenceOf(snapshot, decision.evidence.agent!);
    case "agent_inactive": {
      const agent = decision.evidence.agent!;
      if (isGone(snapshot.profile(agent).value?.status ?? "")) return undefined;
      return absenceOf(snapshot, agent) ?? causeOf(decision);
    }
    case "no_hierarchy_relation":
    case "missing_department":
    case "different_department":
    case "reverse_pair_only":
      return breakAbove(snapshot, [decision.sender, decision.target]);
    default:
      return undefined;
  }
}
