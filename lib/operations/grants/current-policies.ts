import type { PolicySet } from "@/lib/cedar/policy-set";
import type { Instance } from "@/lib/core/instance";
import type { Reading } from "@/lib/files/watched";

export function currentPolicies(instance: Instance): Reading<PolicySet> {
  return instance.home.snapshot().policies().all();
}
