import type { Text } from "@/lib/common/text";
import type { Check } from "@/lib/core/finding";
import { FILES } from "@/lib/files/paths";
import { currentPolicies } from "@/lib/operations/grants/current-policies";
import { policyWarnings, type PolicyWarning } from "@/lib/operations/grants/policy-warnings";

const ADVICE: Record<PolicyWarning["code"], Text> = {
  forbid_fails: {
    en: "Correct it on the Policies page. Until then, queued work that it concerns waits.",
    zh: "請到「權限政策」頁面修正。修正之前，佇列中受影響的工作會繼續等待。",
  },
  policy_names_nothing: {
    en: "Correct the name, or remove it from the policy. Letter case matters.",
    zh: "請修正名稱（區分大小寫），或將它從政策中移除。",
  },
  policy_whole_numbers: {
    en: "Use lessThan, lessThanOrEqual, greaterThan or greaterThanOrEqual, unless the value can never have a fraction.",
    zh: "除非這個值不可能有小數，否則請改用 lessThan、lessThanOrEqual、greaterThan 或 greaterThanOrEqual。",
  },
};

export const checkPolicies: Check = (instance, snapshot) => {
  const { value: set, problem } = currentPolicies(instance);
  if (problem) {
    const advice = {
      en: "Correct it on the Policies page or by hand. Until then, every hand-over, tool call and request under a grant is denied.",
      zh: "請到「權限政策」頁面或手動修正。修正之前，所有委派、工具呼叫與依據授權的請求都會被拒絕。",
    };
    return [{ code: "policies_unreadable", severity: "error", agents: [], text: problem.text, advice }];
  }
  return policyWarnings(snapshot, set).map(({ code, line, text }) => ({
    code,
    severity: code === "forbid_fails" ? "error" : "warning",
    agents: [],
    text: {
      en: `${FILES.policies}, the policy at line ${line}: ${text.en}`,
      zh: `${FILES.policies} 第 ${line} 行的政策：${text.zh}`,
    },
    advice: ADVICE[code],
  }));
};
