import { holdsOnlyPermits } from "@/lib/cedar/parse-policies";
import type { Instance } from "@/lib/core/instance";
import { FILES } from "@/lib/files/paths";
import { capabilityDenial, plainToolName } from "@/lib/grants/capabilities";
import { AgentFolders } from "@/lib/home/agent-folders";
import { ExpectedFile } from "@/lib/home/expected-file";
import { expectedPolicies } from "@/lib/home/expected-policies";
import type { Home } from "@/lib/home/home";
import type { ToolCall } from "./input";
import type { Block } from "./paths/blocks";
import type { Caller } from "@/lib/home/zones";

/** The verdict of capabilities, forbids and the run's grant on a call that the file guard has passed. */
export async function judgeToolCall(call: ToolCall, caller: Caller, instance?: Instance): Promise<Block | undefined> {
  // A grant that lists a tool gives what that tool does.
  const grant = call.implied ? undefined : caller.grant;
  if (!grant && needsNoDecision(call, caller.agent, instance?.home ?? partsOfHome(caller.home))) return undefined;
  return (await import("./tool-decision")).askToolDecision(call, { ...caller, grant }, instance);
}

type Parts = Pick<Home, "folders" | "policies">;

/** Not a whole Home, whose schema of the settings takes as long to load as Node does to start. */
function partsOfHome(dir: string): Parts {
  return { folders: new AgentFolders(dir), policies: new ExpectedFile(dir, FILES.policies, expectedPolicies) };
}

/** With no forbids the decision is its first step alone, which needs neither the org, the database nor Cedar. */
function needsNoDecision({ tool, input }: ToolCall, agent: string, home: Parts): boolean {
  const [policies, profile] = [home.policies.current().value, home.folders.fresh(agent)];
  if (policies === undefined || !holdsOnlyPermits(policies) || !profile.value) return false;
  return !capabilityDenial(agent, profile, { tool: plainToolName(tool), args: input }, false);
}
