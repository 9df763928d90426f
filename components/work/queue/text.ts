import { common } from "@/components/ui/common-text";
import { count, type Text } from "@/lib/common/text";
import { stateText } from "../text";

function duration(seconds: number): Text {
  const minutes = seconds / 60;
  if (Number.isInteger(minutes)) return { en: count(minutes, "minute"), zh: `${minutes} 分鐘` };
  return { en: count(seconds, "second"), zh: `${seconds} 秒` };
}

export const text = {
  title: { en: "Queue", zh: "佇列" },
  description: {
    en: "Work that was handed over, and how each run ended. Every item is decided again just before it starts.",
    zh: "已交付的工作與每次執行的結果。每項工作開始前，都會重新判定一次。",
  },
  send: { en: "Send work", zh: "指派工作" },
  sendMeaning: {
    en: "The employee gets it from the dashboard, and the queue shows it under your name.",
    zh: "AI 員工會收到來自儀表板的工作，佇列中則會顯示你的帳號。",
  },
  sent: { en: "Queued", zh: "已排入佇列" },
  tabs: {
    all: common.all,
    waiting: { en: "Waiting", zh: "等待中" },
    running: stateText.running,
    done: stateText.done,
    failed: stateText.failed,
    refused: stateText.refused,
    cancelled: stateText.cancelled,
  },
  anySource: { en: "All sources", zh: "所有來源" },
  oneOrigin: { en: "Only the runs of one schedule or rule", zh: "只顯示單一排程或規則的工作" },
  empty: { en: "No work yet", zh: "還沒有工作" },
  emptyHint: {
    en: "Work arrives when an employee calls send_to_agent or spawn_agent, and from plans, schedules, webhooks and this page.",
    zh: "AI 員工呼叫 send_to_agent 或 spawn_agent 時，工作就會出現在這裡；計畫、排程、Webhook 與這個頁面也能交付工作。",
  },
  noMatch: { en: "No work matches", zh: "沒有符合的工作" },
  refusedEarlier: {
    en: "This lists work that was accepted, then refused before it started. An attempt that was refused at once is never queued, and is in the audit log.",
    zh: "這裡列出的是先被接受、開始前才遭拒絕的工作。當場就被拒絕的委派不會排入佇列，請見審計紀錄。",
  },
  settingsBroken: { en: "Nothing starts until the settings are fixed", zh: "修正設定之前，不會啟動任何工作" },
  noRunner: {
    en: "No runner is set, so work waits until its employee calls inbox_take. To have Orgate start it, add this to orgate/settings.toml:",
    zh: "尚未設定執行程式（runner），工作會等到 AI 員工呼叫 inbox_take 才開始。要讓 Orgate 自動啟動，請在 orgate/settings.toml 加入：",
  },
  runner: (name: string) => ({
    en: `Work goes to the runner ${name}, unless its employee has another.`,
    zh: `工作會交給執行程式 ${name}，除非該 AI 員工另有設定。`,
  }),
  someRunners: {
    en: "Work waits for inbox_take, unless its employee has a runner.",
    zh: "除非該 AI 員工設有執行程式，否則工作會等到它呼叫 inbox_take 才開始。",
  },
  limits: (runs: number, each: number, seconds: number) => ({
    en: `Up to ${runs} run at a time, ${each} for each employee by default, for up to ${duration(seconds).en} each.`,
    zh: `同時最多執行 ${runs} 項，每位 AI 員工預設最多 ${each} 項，每項最長 ${duration(seconds).zh}。`,
  }),
};
