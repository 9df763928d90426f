import type { PolicySet } from "@/lib/cedar/policy-set";
import type { Instance } from "@/lib/core/instance";
import type { Reading } from "@/lib/files/watched";
import { policiesIn } from "@/lib/home/policies-file";

export function currentPolicies(instance: Instance): Reading<PolicySet> {
  return policiesIn(instance.home.policies.current()).all();
}
