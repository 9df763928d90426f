import type { Text } from "@/lib/common/text";
import type { SettingKey } from "@/lib/home/setting-fields";
import type { OptionValue } from "@/lib/policy/edits";

/** A key that is added to the schema does not compile until it has its label here. */
export const labels: Record<SettingKey, Text & { hint?: Text }> = {
  runner: { en: "Default runner", zh: "預設執行程式" },
  run_timeout_seconds: { en: "Time limit of a run, in seconds", zh: "每次執行的時間上限（秒）" },
  max_concurrent_runs: { en: "Runs at once, in all", zh: "同時執行的總數上限" },
  max_runs_per_agent: { en: "Runs at once, for each employee", zh: "每位 AI 員工同時執行的上限" },
  max_waiting_per_sender: { en: "Waiting work, for each sender", zh: "每位委派者排隊中工作的上限" },
  retention_days: {
    en: "Days to keep finished work and logs",
    zh: "已完成工作與紀錄的保留天數",
    hint: { en: "0 keeps everything.", zh: "0 表示全部保留。" },
  },
  max_output_bytes: { en: "Output of a run, in bytes", zh: "每次執行的輸出上限（位元組）" },
  take_bus_queue: { en: "Take in work from DuDuClaw's bus", zh: "接收 DuDuClaw 訊息匯流排的工作" },
  tools: {
    en: "Tool mappings",
    zh: "工具對應",
    hint: {
      en: "What a call of a tool asks for, so that grants and policies can speak of it.",
      zh: "說明呼叫某個工具代表什麼動作，讓授權與權限政策可以引用。",
    },
  },
  "tools.action": { en: "Action", zh: "動作" },
  "tools.resource_argument": { en: "Argument that names the resource", zh: "指定資源的參數" },
  "tools.resource_type": { en: "Type of resource", zh: "資源類型" },
  runners: {
    en: "Runners",
    zh: "執行程式",
    hint: {
      en: "What can do an employee's work. They decide what runs on the server, so they are defined only in the file.",
      zh: "可以替 AI 員工執行工作的程式。它們決定伺服器上執行什麼，因此只能直接在檔案中定義。",
    },
  },
  "runners.command": { en: "Command", zh: "指令" },
  "runners.runtime": { en: "Runtime", zh: "執行環境" },
  "runners.env": { en: "Variables", zh: "環境變數" },
  "runners.writable": { en: "Writable paths", zh: "可寫入的路徑" },
  "runners.readable": { en: "Readable paths", zh: "可讀取的路徑" },
  "runners.sandbox": { en: "Sandbox", zh: "沙箱" },
  "runners.a2a": { en: "Address", zh: "位址" },
  "runners.token": { en: "Token", zh: "權杖" },
  agents: {
    en: "Individual employees",
    zh: "個別 AI 員工",
    hint: { en: "Where one employee differs from the rest.", zh: "為個別 AI 員工設定不同的值。" },
  },
  "agents.runner": { en: "Runner", zh: "執行程式" },
  "agents.max_concurrent": { en: "Runs at once", zh: "同時執行的上限" },
};

export const text = {
  title: { en: "Settings", zh: "設定" },
  description: {
    en: "How work is run and kept. Changes go to orgate/settings.toml, and need no restart.",
    zh: "工作的執行與保留方式。設定儲存在 orgate/settings.toml，不必重新啟動就會生效。",
  },
  general: { en: "Running work", zh: "執行工作" },
  blankIsDefault: { en: "An empty field takes its default.", zh: "欄位留空即使用預設值。" },
  byDefault: (value: OptionValue): Text => ({ en: `${value} (default)`, zh: `${value}（預設）` }),
  isSet: { en: "Set", zh: "已設定" },
  notSet: { en: "Not set", zh: "未設定" },
  byHand: {
    en: "It decides what runs on the server and may hold secrets, so it is edited only in the file.",
    zh: "它決定伺服器上執行什麼程式，也可能含有機密，因此只能直接在檔案中編輯。",
  },
  none: { en: "None yet.", zh: "還沒有任何項目。" },
  name: { en: "Name to add", zh: "要新增的名稱" },
  employee: { en: "Employee to add", zh: "要新增的 AI 員工" },
  add: { en: "Add", zh: "新增" },
  nameFirst: { en: "Give a name that is not in the list yet.", zh: "請先指定清單中還沒有的名稱。" },
  remove: (name: string): Text => ({ en: `Remove ${name}`, zh: `移除 ${name}` }),
  review: { en: "Review the settings", zh: "檢視設定變更" },
};
