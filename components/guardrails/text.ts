import { common } from "@/components/ui/common-text";
import { number } from "@/lib/common/number";
import { count, type Text } from "@/lib/common/text";

export const text = {
  title: { en: "Guardrails", zh: "護欄" },
  description: {
    en: "Tests that the org must keep passing. A change that would break one is refused.",
    zh: "組織必須遵守的規則。護欄本身不參與判定，而是擋下會違反它的變更。",
  },
  add: { en: "Add guardrail", zh: "新增護欄" },
  edit: { en: "Edit guardrail", zh: "編輯護欄" },
  removeTitle: { en: "Remove this guardrail?", zh: "要移除這條護欄嗎？" },
  review: { en: "Review", zh: "檢視" },
  none: { en: "No guardrails yet", zh: "還沒有護欄" },
  noneHint: {
    en: "State what must stay true, such as “support never reaches finance” or “the sales lead always reaches the warehouse lead”.",
    zh: "寫下必須一直成立的規則，例如「客服絕不可委派給財務」或「業務主管必須能委派給倉儲主管」。",
  },
  kind: { en: "Kind of rule", zh: "規則類型" },
  kinds: {
    never: {
      name: { en: "Never", zh: "絕不可" },
      verb: { en: "never reaches", zh: "絕不可委派給" },
      meaning: { en: "No sender may delegate to any target.", zh: "任何委派者都不能委派給任何對象。" },
    },
    always: {
      name: { en: "Always", zh: "必須能" },
      verb: { en: "always reaches", zh: "必須能委派給" },
      meaning: { en: "Every sender may delegate to every target.", zh: "每位委派者都能委派給每個對象。" },
    },
  },
  sides: {
    from: { name: common.sender, type: { en: "Sender is", zh: "委派者類型" } },
    to: { name: common.target, type: { en: "Target is", zh: "對象類型" } },
  },
  types: { department: { en: "A department", zh: "部門" }, agent: { en: "An employee", zh: "AI 員工" } },
  oneWay: {
    en: "A rule covers one direction. Add a second rule for the other.",
    zh: "規則只涵蓋單一方向，反方向請另外新增。",
  },
  chooseBoth: { en: "Choose a sender and a target.", zh: "請選擇委派者與委派對象。" },
  note: { en: "Reason (optional)", zh: "原因（選填）" },
  allowEmpty: { en: "Use it anyway", zh: "仍要使用" },
  allowEmptyHint: {
    en: "For a department that you are about to create, or to rename another to.",
    zh: "適用於即將建立的部門，或部門即將改用的新名稱。",
  },
  states: {
    holds: { en: "Holds", zh: "成立" },
    broken: { en: "Broken", zh: "已違反" },
    vacant: { en: "Guards nothing", zh: "沒有作用" },
    unknown: { en: "Not tested", zh: "無法檢查" },
  },
  tested: (pairs: number): Text => ({
    en: `${count(pairs, "route")} tested`,
    zh: `已檢查 ${number(pairs)} 條路徑`,
  }),
  breaking: (breaking: number, pairs: number): Text => ({
    en: `Broken by ${number(breaking)} of ${count(pairs, "route")}`,
    zh: `${number(pairs)} 條路徑中有 ${number(breaking)} 條違反`,
  }),
  more: (amount: number): Text => ({
    en: `and ${number(amount)} more`,
    zh: `還有 ${number(amount)} 條`,
  }),
  vacant: {
    agent: (id: string): Text => ({
      en: `${id} is not an active employee. If it is gone for good, point the rule at its successor.`,
      zh: `${id} 不是啟用中的 AI 員工。若不會再回來，請把規則改成接手者。`,
    }),
    department: (name: string): Text => ({
      en: `Nobody is in “${name}”. If it was renamed, point the rule at the new name.`,
      zh: `「${name}」沒有任何成員。若部門已改名，請把規則改成新的名稱。`,
    }),
  },
  unknown: {
    en: "The org or the policy cannot be read. Doctor says why.",
    zh: "無法讀取組織或委派政策，原因請見健康檢查。",
  },
};
