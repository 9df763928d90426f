import { isDeepStrictEqual } from "node:util";
import type { Notice } from "@/lib/changes/proposal";
import { number } from "@/lib/common/number";
import type { Text } from "@/lib/common/text";
import { count } from "@/lib/common/text";
import type { Snapshot } from "@/lib/home/snapshot";
import type { GuardrailEdit } from "@/lib/policy/edits";
import { readGuardrails } from "@/lib/store/guardrails";
import type { Db } from "@/lib/store/store";
import { judgeGuardrails, type JudgedGuardrail } from "./list-guardrails";
import { guardrailRefusals, MAX_GUARDRAILS, vacancyWords } from "./words";

export async function checkGuardrailEdit(db: Db, { before, after }: GuardrailEdit): Promise<void> {
  if (!after) return;
  const others = (await readGuardrails(db)).filter(({ id }) => id !== after.id);
  if (!before && others.length >= MAX_GUARDRAILS) throw guardrailRefusals.too_many_guardrails();
  // A second rule on the same two would repeat the first or contradict it.
  const guardrail = others.find(({ from, to }) => isDeepStrictEqual([from, to], [after.from, after.to]));
  if (guardrail) throw guardrailRefusals.guardrail_exists({ guardrail });
}

/** Says whether the rule holds now, or what follows from its going. */
export function guardrailNotice(snapshot: Snapshot, { after }: GuardrailEdit): Notice {
  if (!after) return GUARDRAIL_GOES;
  const rule = judgeGuardrails(snapshot, [after])[0]!;
  return { code: `guardrail_${rule.state}`, text: stateWords(rule) };
}

function stateWords({ state, kind, vacancy, pairs, breaking, examples }: JudgedGuardrail): Text {
  switch (state) {
    case "holds":
      return {
        en: `This guardrail holds now, with ${count(pairs, "route")} tested.`,
        zh: `這條護欄目前成立，已檢查 ${number(pairs)} 條路徑。`,
      };
    case "broken": {
      const [sender, target] = examples[0]!;
      const [may, zhMay] = kind === "never" ? ["may", "可以"] : ["may not", "無法"];
      return {
        en: `The org breaks this guardrail already, on ${number(breaking)} of ${count(pairs, "route")}: for one, ${sender} ${may} delegate to ${target}. Saving it changes no route.`,
        zh: `目前的組織已違反這條護欄，${number(pairs)} 條路徑中有 ${number(breaking)} 條違反，例如 ${sender} ${zhMay}委派給 ${target}。儲存護欄不會改變任何路徑。`,
      };
    }
    case "vacant": {
      const { en, zh } = vacancyWords(vacancy!);
      return { en: `This guardrail guards nothing now, since ${en}.`, zh: `這條護欄目前沒有作用：${zh}。` };
    }
    case "unknown":
      return {
        en: "This guardrail cannot be tested now, since the org or the policy cannot be read.",
        zh: "無法讀取組織或委派政策，因此目前無法檢查這條護欄。",
      };
  }
}

const GUARDRAIL_GOES: Notice = {
  code: "guardrail_goes",
  text: { en: "Changes will no longer be tested against this guardrail.", zh: "之後的變更將不再受這條護欄檢查。" },
};
