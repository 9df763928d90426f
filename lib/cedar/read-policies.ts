import { defineRefusals } from "@/lib/common/refusal";
import { parsePolicies, type ParsedForms, type PolicyProblem } from "./parse-policies";
import { PolicySet } from "./policy-set";

const refusals = defineRefusals({
  policy_syntax: ({ problems: [first] }: { problems: readonly PolicyProblem[] }) => ({
    status: 422,
    en: `orgate/policies.cedar is not valid Cedar at line ${first!.line}, column ${first!.column}: ${first!.message}.`,
    zh: `orgate/policies.cedar 第 ${first!.line} 行第 ${first!.column} 欄不是有效的 Cedar：${first!.message}。`,
  }),
});

/** The policies of a text. Refuses one that does not parse. */
export function readPolicies(text: string, name?: PolicySet["name"], prepared?: () => ParsedForms): PolicySet {
  const parsed = parsePolicies(text, prepared);
  if (parsed.problems.length > 0) throw refusals.policy_syntax({ problems: parsed.problems });
  return new PolicySet(parsed.policies, name);
}
