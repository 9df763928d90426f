import { defineRefusals } from "@/lib/common/refusal";
import { quote, type Text } from "@/lib/common/text";
import type { Guardrail, Party } from "@/lib/policy/guardrails";
import type { Pair } from "@/lib/policy/rules";

export const MAX_GUARDRAILS = 500;

function partyWords({ type, name }: Party): Text {
  return type === "agent" ? { en: name, zh: name } : { en: `department ${name}`, zh: `部門 ${name}` };
}

export function ruleWords({ kind, from, to }: Guardrail): Text {
  const [senders, targets] = [partyWords(from), partyWords(to)];
  return {
    en: `“${senders.en} ${kind} reaches ${targets.en}”`,
    zh: `「${senders.zh} ${kind === "never" ? "絕不可" : "必須能"}委派給 ${targets.zh}」`,
  };
}

export function vacancyWords({ type, name }: Party): Text {
  return type === "agent"
    ? { en: `${name} is not an active employee`, zh: `${name} 不是在職的 AI 員工` }
    : { en: `nobody is in the department ${quote(name)}`, zh: `部門 ${quote(name)} 沒有任何成員` };
}

type Breach = { kind: Guardrail["kind"]; guardrail?: Guardrail; pair?: Pair };

export const guardrailRefusals = defineRefusals({
  guardrail_broken: ({ kind, guardrail, pair }: Breach) => {
    const rule = guardrail && ruleWords(guardrail);
    const [could, zhCould] = kind === "never" ? ["could", "將可以"] : ["could not", "將無法"];
    const cause = pair
      ? { en: `: ${pair[0]} ${could} delegate to ${pair[1]}`, zh: `：${pair[0]} ${zhCould}委派給 ${pair[1]}` }
      : { en: " that concerns someone outside your team", zh: "，牽涉到你的團隊以外的人" };
    return {
      status: 422,
      en: `That would break ${rule ? `the guardrail ${rule.en}` : "a guardrail"}${cause.en}.`,
      zh: `這會違反護欄${rule?.zh ?? ""}${cause.zh}。`,
    };
  },
  guardrail_vacated: ({ guardrail, party }: { guardrail: Guardrail; party: Party }) => ({
    status: 422,
    en: `The guardrail ${ruleWords(guardrail).en} would stop guarding, since ${partyWords(party).en} would be gone. On the Guardrails page, first point it at the new name or successor, or delete it.`,
    zh: `${partyWords(party).zh} 將不復存在，護欄${ruleWords(guardrail).zh}會因此失效。請先到護欄頁面把它改成新的名稱或接手者，或將它刪除。`,
  }),
  guardrails_untestable: () => ({
    status: 422,
    en: "The policy in config.toml cannot be read, so this change cannot be tested against the guardrails. Repair the policy first.",
    zh: "無法讀取 config.toml 中的委派政策，因此無法用護欄檢查這項變更。請先修正政策。",
  }),
  guardrail_exists: ({ guardrail }: { guardrail: Guardrail }) => ({
    status: 409,
    en: `These two already have the guardrail ${ruleWords(guardrail).en}.`,
    zh: `這兩者之間已經有護欄${ruleWords(guardrail).zh}。`,
  }),
  guardrail_on_self: () => ({
    status: 422,
    en: "No employee can delegate to itself, so name two different ones.",
    zh: "AI 員工無法委派給自己，請指定兩位不同的員工。",
  }),
  guardrail_not_found: ({ id }: { id: number }) => ({
    status: 404,
    en: `There is no guardrail ${id}. It may have been deleted.`,
    zh: `找不到護欄 ${id}，可能已被刪除。`,
  }),
  too_many_guardrails: () => ({
    status: 422,
    en: `A home holds at most ${MAX_GUARDRAILS} guardrails.`,
    zh: `最多只能有 ${MAX_GUARDRAILS} 條護欄。`,
  }),
});
