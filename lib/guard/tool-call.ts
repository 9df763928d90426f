import { holdsOnlyPermits } from "@/lib/cedar/parse-policies";
import type { Instance } from "@/lib/core/instance";
import { capabilityDenial, plainToolName } from "@/lib/grants/capabilities";
import { Home } from "@/lib/home/home";
import type { ToolCall } from "./input";
import type { Block } from "./paths/blocks";
import type { Caller } from "@/lib/home/zones";

/** The verdict of capabilities, forbids and the run's grant on a call that the file guard has passed. */
export async function judgeToolCall(call: ToolCall, caller: Caller, instance?: Instance): Promise<Block | undefined> {
  // A grant that lists a tool gives what that tool does.
  const grant = call.implied ? undefined : caller.grant;
  if (!grant && needsNoDecision(call, caller.agent, instance?.home ?? new Home(caller.home))) return undefined;
  return (await import("./tool-decision")).askToolDecision(call, { ...caller, grant }, instance);
}

/** With no forbids the decision is its first step alone, which needs neither the org, the database nor Cedar. */
function needsNoDecision({ tool, input }: ToolCall, agent: string, home: Home): boolean {
  const [policies, profile] = [home.policies.current().value, home.folders.fresh(agent)];
  if (policies === undefined || !holdsOnlyPermits(policies) || !profile.value) return false;
  return !capabilityDenial(agent, profile, { tool: plainToolName(tool), args: input }, false);
}
