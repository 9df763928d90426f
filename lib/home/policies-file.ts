import type { PolicySet } from "@/lib/cedar/policy-set";
import { readPolicies } from "@/lib/cedar/read-policies";
import { attempt, type Reading } from "./watched";

const parsed = new WeakMap<Reading<string>, Reading<PolicySet>>();

/** The policies in a reading of their file, parsed on first use and once. */
export function policiesIn(file: Reading<string>): Reading<PolicySet> {
  if (!parsed.has(file)) parsed.set(file, file.problem ? file : attempt(() => readPolicies(file.value)));
  return parsed.get(file)!;
}
