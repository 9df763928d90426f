import type { Text } from "@/lib/common/text";
import type { AutopilotEvent } from "@/lib/policy/work";

export const eventText: Record<AutopilotEvent, Text> = {
  task_created: { en: "A task is created", zh: "任務建立時" },
  task_completed: { en: "A task is finished", zh: "任務完成時" },
  work_failed: { en: "A run fails", zh: "工作執行失敗時" },
  plan_completed: { en: "A plan is finished", zh: "計畫完成時" },
  webhook: { en: "A webhook arrives", zh: "收到 Webhook 時" },
};

/** What a rule's filter is compared with. */
export const filterText: Record<AutopilotEvent, Text> = {
  task_created: { en: "Only if assigned to", zh: "僅限負責人是" },
  task_completed: { en: "Only if assigned to", zh: "僅限負責人是" },
  work_failed: { en: "Only if run by", zh: "僅限執行者是" },
  plan_completed: { en: "Only if made by", zh: "僅限建立者是" },
  webhook: { en: "Only if its event is", zh: "僅限事件名稱是" },
};

export const text = {
  title: { en: "Autopilot", zh: "自動化規則" },
  description: {
    en: "When something happens, hand work to an employee. Nothing that came of a rule sets off another, so rules cannot loop.",
    zh: "某件事發生時，自動把工作交給 AI 員工。由規則產生的工作不會再觸發任何規則，因此不會形成迴圈。",
  },
  addRule: { en: "Add rule", zh: "新增規則" },
  editRule: { en: "Edit rule", zh: "編輯規則" },
  when: { en: "When", zh: "觸發時機" },
  anyone: { en: "Anyone", zh: "任何人" },
  anyEvent: { en: "Any event", zh: "任何事件" },
  webhookHint: { en: "The event field of a POST to /api/webhook.", zh: "POST 到 /api/webhook 時的 event 欄位。" },
  instructionsHint: {
    en: "The event's details are added below these, as data.",
    zh: "事件的內容會以資料的形式附在後面。",
  },
  empty: { en: "No rules yet", zh: "還沒有規則" },
  emptyHint: {
    en: "For example: when a run fails, ask the on-call employee to look into it. Or when the shop's webhook reports an order, ask the warehouse to ship it.",
    zh: "例如：工作執行失敗時，請值班的 AI 員工查明原因；或是商店的 Webhook 通知有新訂單時，請倉庫出貨。",
  },
};
