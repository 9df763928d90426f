import { PolicySet } from "@/lib/cedar/policy-set";
import type { Reading } from "@/lib/home/watched";
import type { Runtime } from "../runtime";
import { grantRefusals } from "./refusals";

const parsed = new WeakMap<Reading<string>, Reading<PolicySet>>();

/** The policies in force, parsed again only when their file has changed. */
export function currentPolicies(runtime: Runtime): Reading<PolicySet> {
  const file = runtime.home.policies.current();
  if (!parsed.has(file)) parsed.set(file, file.problem ? file : checked(new PolicySet(file.value)));
  return parsed.get(file)!;
}

export function checked(set: PolicySet): Reading<PolicySet> {
  const { problems } = set;
  return problems.length > 0 ? { problem: grantRefusals.policy_syntax({ problems }) } : { value: set };
}
