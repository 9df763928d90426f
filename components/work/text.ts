import type { Text } from "@/lib/common/text";
import type { WorkSource, WorkState } from "@/lib/policy/work";

export const stateText: Record<WorkState, Text> = {
  pending: { en: "Not yet", zh: "尚未輪到" },
  queued: { en: "Queued", zh: "排隊中" },
  running: { en: "Running", zh: "執行中" },
  done: { en: "Done", zh: "已完成" },
  failed: { en: "Failed", zh: "失敗" },
  interrupted: { en: "Interrupted", zh: "已中斷" },
  refused: { en: "Refused", zh: "已拒絕" },
  cancelled: { en: "Cancelled", zh: "已取消" },
};

export const sourceText: Record<WorkSource, Text> = {
  send_to_agent: { en: "Message", zh: "訊息" },
  spawn_agent: { en: "Spawned run", zh: "背景工作" },
  task: { en: "Task", zh: "任務" },
  plan: { en: "Plan step", zh: "計畫步驟" },
  schedule: { en: "Schedule", zh: "排程" },
  bus: { en: "Bus queue", zh: "訊息佇列" },
  dashboard: { en: "Dashboard", zh: "儀表板" },
  webhook: { en: "Webhook", zh: "Webhook" },
  autopilot: { en: "Autopilot", zh: "自動化規則" },
  a2a: { en: "A2A", zh: "A2A" },
  reply: { en: "Reply", zh: "回覆" },
};

export const workText = {
  instructions: { en: "Instructions", zh: "工作內容" },
  parties: { en: "Sender and target", zh: "委派者與對象" },
  createdBy: { en: "Created by", zh: "建立者" },
  source: { en: "Source", zh: "來源" },
  grant: { en: "Under the grant", zh: "適用的授權" },
  noGrant: { en: "No grant", zh: "不套用授權" },
  grantHint: {
    en: "The work may do only what the grant allows, and needs a runner.",
    zh: "這項工作只能做授權允許的事，而且需要設定執行程式（runner）。",
  },
  grantEnded: { en: "This grant has ended.", zh: "這項授權已結束。" },
  started: { en: "Started", zh: "開始時間" },
  ended: { en: "Ended", zh: "結束時間" },
  attempts: { en: "Times started", zh: "啟動次數" },
  exitCode: { en: "Exit code", zh: "結束代碼" },
  output: { en: "Output", zh: "輸出" },
  errorOutput: { en: "Error output", zh: "錯誤輸出" },
  work: { en: "Work", zh: "工作" },
  cancelWork: { en: "Cancel this work", zh: "取消這項工作" },
  cancelStep: { en: "Cancel the plan from here", zh: "從這一步取消計畫" },
  cancelStepTitle: (step: number) => ({
    en: `Cancel the plan from step ${step}?`,
    zh: `要從步驟 ${step} 起取消計畫嗎？`,
  }),
  cancelStepBody: {
    en: "This step and every later one are cancelled, and cannot be tried again. Earlier steps are left as they are.",
    zh: "這個步驟和之後的所有步驟都會取消，且無法重試。之前的步驟不受影響。",
  },
  cancelSteps: { en: "Cancel these steps", zh: "取消這些步驟" },
  keepSteps: { en: "Keep them", zh: "保留步驟" },
  lastRun: { en: "Last run", zh: "上次執行" },
  neverRan: { en: "Not run yet", zh: "尚未執行" },
  allRuns: { en: "Show its runs", zh: "查看執行紀錄" },
  enable: (name: string) => ({ en: `Switch ${name} on or off`, zh: `啟用或停用「${name}」` }),
  removeBody: {
    en: "It makes no more work. What it has queued already stays in the queue.",
    zh: "之後不會再產生工作，已排入佇列的工作則會保留。",
  },
};
