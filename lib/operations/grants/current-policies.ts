import type { PolicySet } from "@/lib/cedar/policy-set";
import type { Runtime } from "@/lib/core/instance";
import type { Reading } from "@/lib/files/watched";
import { policiesIn } from "@/lib/home/policies-file";

export function currentPolicies(runtime: Runtime): Reading<PolicySet> {
  return policiesIn(runtime.home.policies.current()).all();
}
