import { FILES } from "@/lib/home/paths";
import { currentPolicies } from "../../grants/current-policies";
import { policyWarnings } from "../../grants/policy-warnings";
import type { Check } from "../finding";

export const checkPolicies: Check = (runtime, snapshot) => {
  const { value: set, problem } = currentPolicies(runtime);
  if (problem) {
    const advice = {
      en: "Correct it on the Policies page or by hand. Until then, every request under a grant or a policy is denied.",
      zh: "請到「權限政策」頁面或手動修正。修正之前，所有依據授權或政策的請求都會被拒絕。",
    };
    return [{ code: "policies_unreadable", severity: "error", agents: [], text: problem.text, advice }];
  }
  return policyWarnings(snapshot, set).map(({ line, text }) => ({
    code: "policy_names_nothing",
    severity: "warning",
    agents: [],
    text: {
      en: `${FILES.policies}, the policy at line ${line}: ${text.en}`,
      zh: `${FILES.policies} 第 ${line} 行的政策：${text.zh}`,
    },
    advice: {
      en: "Correct the name, or remove it from the policy. Letter case matters.",
      zh: "請修正名稱（區分大小寫），或將它從政策中移除。",
    },
  }));
};
