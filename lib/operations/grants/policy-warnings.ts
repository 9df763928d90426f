import { failingForbids } from "@/lib/cedar/failing-forbids";
import { DELEGATE } from "@/lib/cedar/hand-over-forbids";
import { idsNamedBy } from "@/lib/cedar/named-entities";
import type { CedarPolicy } from "@/lib/cedar/parse-policies";
import type { PolicySet } from "@/lib/cedar/policy-set";
import type { Notice } from "@/lib/changes/proposal";
import { quote, type Text } from "@/lib/common/text";
import type { Snapshot } from "@/lib/home/snapshot";
import { listPolicies } from "@/lib/policy/explain";
import { isOutsideSender } from "@/lib/policy/ids";

export type PolicyWarning = {
  code: "forbid_fails" | "policy_names_nothing" | "policy_whole_numbers";
  line: number;
  text: Text;
};

const MOST_IN_A_REVIEW = 10;

const NO_INPUT = {
  en: 'A hand-over has no context.input. To test the arguments, name the tool as the action, such as Action::"tool.send_to_agent".',
  zh: '委派沒有 context.input。要檢查參數，請以工具作為動作，例如 Action::"tool.send_to_agent"。',
};

/** What parses, but will not do what its author meant. The worst come first. */
export function policyWarnings(snapshot: Snapshot, set: PolicySet): PolicyWarning[] {
  const each = (code: PolicyWarning["code"], find: (policy: CedarPolicy) => Text[]): PolicyWarning[] =>
    set.policies.flatMap((policy) => find(policy).map((text) => ({ code, line: policy.line, text })));
  return [
    ...failures(set),
    ...each("policy_names_nothing", (policy) => unknownNames(snapshot, policy)),
    ...each("policy_whole_numbers", wholeNumbersOnly),
  ];
}

/** The same, for the review of a change to the policies. */
export function policyReview(snapshot: Snapshot, set: PolicySet | undefined): Notice[] {
  return (set ? policyWarnings(snapshot, set) : []).slice(0, MOST_IN_A_REVIEW).map(({ code, line, text }) => ({
    code,
    text: { en: `Line ${line}: ${text.en}`, zh: `第 ${line} 行：${text.zh}` },
  }));
}

function failures(set: PolicySet): PolicyWarning[] {
  return failingForbids(set).map(({ policy, tool, cause }) => {
    const name = listPolicies([policy]);
    const [en, zh] = tool ? [`tool calls, such as ${tool}`, `工具呼叫（例如 ${tool}）`] : ["hand-overs", "委派"];
    const text = {
      en: `The forbid ${name.en} raises an error on ordinary ${en}, which denies them: ${cause}. Name its action, or test with \`has\` first.`,
      zh: `禁止政策 ${name.zh}遇到一般的${zh}就會發生錯誤，因而一律拒絕：${cause}。請指明它適用的動作，或先用 \`has\` 檢查。`,
    };
    return { code: "forbid_fails", line: policy.line, text };
  });
}

/** In a forbid, such a slip silently forbids nothing. */
function unknownNames(snapshot: Snapshot, policy: CedarPolicy): Text[] {
  const { org } = snapshot;
  if (!org) return [];
  const agents = idsNamedBy(policy, "Agent").filter(
    (id) => !isOutsideSender(id) && snapshot.standingOf(id) === "missing",
  );
  const departments = idsNamedBy(policy, "Department").filter((name) => !org.hasDepartment(name));
  const misspelt = ["agent", "department", "action"].filter((type) => idsNamedBy(policy, type).length > 0);
  return [
    ...agents.map((id) => ({ en: `There is no employee ${quote(id)}.`, zh: `沒有 ${quote(id)} 這位 AI 員工。` })),
    ...departments.map((name) => ({
      en: `Nobody is in the department ${quote(name)}.`,
      zh: `部門 ${quote(name)} 沒有任何成員。`,
    })),
    ...(policy.actions?.join() === DELEGATE && policy.facts.some((path) => /^context\.input\b/.test(path))
      ? [NO_INPUT]
      : []),
    ...misspelt.map((type) => ({
      en: `The type ${type} matches nothing: it starts with a capital letter.`,
      zh: `型別 ${type} 不會符合任何對象，開頭字母必須大寫。`,
    })),
  ];
}

function wholeNumbersOnly({ integers }: CedarPolicy): Text[] {
  return integers.map((path) => {
    return {
      en: `As written, ${path} must be a whole number, and one such as 19.99 is denied with an error. Compare it with a decimal, which works for both: ${path}.lessThan(decimal("100.0")) for <, greaterThan for >.`,
      zh: `照目前的寫法，${path} 必須是整數，19.99 這類數字會因錯誤而被拒絕。改與 decimal 比較則兩者皆可：< 寫成 ${path}.lessThan(decimal("100.0"))，> 則用 greaterThan。`,
    };
  });
}
