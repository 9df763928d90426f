import { holdsOnlyPermits, type ParsedForms } from "@/lib/cedar/parse-policies";
import { PolicySet } from "@/lib/cedar/policy-set";
import { readPolicies } from "@/lib/cedar/read-policies";
import { lazy } from "@/lib/common/collections";
import { attempt, type Reading } from "@/lib/files/watched";

/** The policies of a text, parsed on first use and once. */
export type Policies = {
  all(): Reading<PolicySet>;
  /** For hand-overs and tool calls, to which permits are nothing. Undefined while a forbid may be unreadable. */
  forbidding(): PolicySet | undefined;
};

const NONE = new PolicySet([]);
const parsed = new WeakMap<Reading<string>, Policies>();

export function policiesIn(file: Reading<string>, name?: PolicySet["name"], prepared?: () => ParsedForms): Policies {
  if (!parsed.has(file)) {
    const all = lazy(() => (file.problem ? file : attempt(() => readPolicies(file.value, name, prepared))));
    parsed.set(file, {
      all,
      forbidding: lazy(() => (!file.problem && holdsOnlyPermits(file.value) ? NONE : all().value)),
    });
  }
  return parsed.get(file)!;
}
