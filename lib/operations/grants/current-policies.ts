import type { PolicySet } from "@/lib/cedar/policy-set";
import { policiesIn } from "@/lib/home/policies-file";
import type { Reading } from "@/lib/home/watched";
import type { Runtime } from "../runtime";

export function currentPolicies(runtime: Runtime): Reading<PolicySet> {
  return policiesIn(runtime.home.policies.current()).all();
}
