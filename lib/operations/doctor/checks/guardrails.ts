import { count } from "@/lib/common/text";
import type { Check, Finding } from "@/lib/core/finding";
import { judgeGuardrails, type JudgedGuardrail } from "@/lib/operations/guardrails/list-guardrails";
import { ruleWords, vacancyWords } from "@/lib/operations/guardrails/words";
import type { Party } from "@/lib/policy/guardrails";
import { readGuardrails } from "@/lib/store/guardrails";

export const checkBrokenGuardrails: Check = async (instance, snapshot) => {
  if (!instance.hasDatabase()) return [];
  return judgeGuardrails(snapshot, await readGuardrails(instance.db)).flatMap((rule) => {
    if (rule.vacancy) return vacant(rule, rule.vacancy);
    return rule.state === "broken" ? broken(rule) : [];
  });
};

function broken(rule: JudgedGuardrail): Finding {
  const [sender, target] = rule.examples[0]!;
  const [can, zhCan] = rule.kind === "never" ? ["can", "可以"] : ["cannot", "無法"];
  return {
    code: "guardrail_broken",
    severity: "error",
    agents: [...new Set(rule.examples.flat())],
    text: {
      en: `The guardrail ${ruleWords(rule).en} is broken by ${count(rule.breaking, "pair")}: ${sender} ${can} delegate to ${target}.`,
      zh: `有 ${rule.breaking} 組委派違反護欄${ruleWords(rule).zh}：${sender} ${zhCan}委派給 ${target}。`,
    },
    advice: {
      en: "Undo the edit in the history, or change the placement or pairs. If the rule no longer applies, delete it.",
      zh: "請在變更歷史中復原該項修改，或調整組織與配對清單；若這條護欄已不適用，請將它刪除。",
    },
  };
}

function vacant(rule: JudgedGuardrail, party: Party): Finding {
  return {
    code: "guardrail_vacant",
    // Work that must always get through has nowhere to go, while a ban on nobody lets nothing slip yet.
    severity: rule.kind === "always" ? "error" : "warning",
    agents: party.type === "agent" ? [party.name] : [],
    text: {
      en: `The guardrail ${ruleWords(rule).en} guards nothing, since ${vacancyWords(party).en}.`,
      zh: `${vacancyWords(party).zh}，因此護欄${ruleWords(rule).zh}目前沒有作用。`,
    },
    advice: {
      en: "If it is paused, resume it. If it was renamed or replaced, point the guardrail at the new name. Otherwise delete the guardrail.",
      zh: "若只是暫停，請將它恢復；若已改名或由他人接手，請把護欄改成新的名稱；否則請刪除這條護欄。",
    },
  };
}
