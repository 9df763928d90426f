import type { Text } from "@/lib/common/text";
import type { PlanState } from "@/lib/policy/work";

export const planStateText: Record<PlanState, Text> = {
  running: { en: "In progress", zh: "進行中" },
  done: { en: "Done", zh: "已完成" },
  stopped: { en: "Stopped", zh: "已停止" },
  cancelled: { en: "Cancelled", zh: "已取消" },
};

export const text = {
  title: { en: "Plans", zh: "計畫" },
  description: {
    en: "Work in steps, one after another. Every step is decided when the plan is made, and again before it starts.",
    zh: "依序進行的多步驟工作。每個步驟在建立計畫時判定一次，開始前再判定一次。",
  },
  addPlan: { en: "Add plan", zh: "新增計畫" },
  start: { en: "Start plan", zh: "開始計畫" },
  goal: { en: "Goal", zh: "目標" },
  step: (number: number) => ({ en: `Step ${number}`, zh: `步驟 ${number}` }),
  addStep: { en: "Add step", zh: "新增步驟" },
  removeStep: (number: number) => ({ en: `Remove step ${number}`, zh: `移除步驟 ${number}` }),
  tooManySteps: (limit: number) => ({ en: `A plan has at most ${limit} steps.`, zh: `一個計畫最多 ${limit} 個步驟。` }),
  chooseEmployees: { en: "Choose an employee for every step.", zh: "請為每個步驟選擇 AI 員工。" },
  stoppedHint: {
    en: "To go on, open the step that stopped and try it again.",
    zh: "要繼續進行，請開啟停下來的步驟並重試。",
  },
  cancelPlan: { en: "Cancel plan", zh: "取消計畫" },
  cancelTitle: { en: "Cancel this plan?", zh: "要取消這個計畫嗎？" },
  cancelBody: {
    en: "A running step is stopped, and no other starts.",
    zh: "執行中的步驟會被停止，其餘步驟也不會開始。",
  },
  keep: { en: "Keep the plan", zh: "保留計畫" },
  cancelConfirm: { en: "Stop and cancel", zh: "停止並取消" },
  noMatch: { en: "No plan is in this state", zh: "沒有這個狀態的計畫" },
  empty: { en: "No plans yet", zh: "還沒有計畫" },
  emptyHint: {
    en: "A plan is a goal, and who does each step. People add one here, and employees with create_task.",
    zh: "計畫包含一個目標，以及每個步驟的負責人。可以在這裡新增，AI 員工則使用 create_task。",
  },
};
