import { holdsOnlyPermits } from "@/lib/cedar/parse-policies";
import { capabilityDenial, plainToolName } from "@/lib/grants/capabilities";
import { Home } from "@/lib/home/home";
import type { ToolCall } from "./input";
import type { Block } from "./paths/blocks";
import type { Caller } from "./paths/zones";

/** The verdict of capabilities, forbids and the run's grant on a call that the file guard has passed. */
export async function judgeToolCall(call: ToolCall, caller: Caller): Promise<Block | undefined> {
  const grant = process.env.ORGATE_DELEGATION_ID || undefined;
  if (!grant && needsNoDecision(call, caller)) return undefined;
  return (await import("./tool-decision")).askToolDecision(call, caller, grant);
}

/** With no forbids the decision is its first step alone, which needs neither the org, the database nor Cedar. */
function needsNoDecision({ tool, input }: ToolCall, { agent, home: dir }: Caller): boolean {
  const home = new Home(dir);
  const [policies, profile] = [home.policies.current().value, home.folders.fresh(agent)];
  if (policies === undefined || !holdsOnlyPermits(policies) || !profile.value) return false;
  return !capabilityDenial(agent, profile, { tool: plainToolName(tool), args: input }, false);
}
