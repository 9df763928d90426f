import { quote, type Text } from "@/lib/common/text";

export const text = {
  title: { en: "Runs", zh: "執行方式" },
  meaning: { en: "How its queued work gets done.", zh: "由什麼來執行這位 AI 員工排隊中的工作。" },
  edit: { en: "Edit how work is run", zh: "編輯執行方式" },
  review: { en: "Review how work is run", zh: "檢視執行方式的變更" },
  unchanged: { en: "Nothing is changed yet.", zh: "尚未變更任何內容。" },
  outOfRange: { en: "Give a whole number from 1 to 256.", zh: "請輸入 1 到 256 的整數。" },
  byDefault: { en: "Default", zh: "預設" },
  confined: { en: "In a sandbox", zh: "在沙箱中執行" },
  unconfined: { en: "No sandbox", zh: "沒有沙箱" },
  remote: { en: "Remote, over A2A", zh: "遠端（A2A）" },
  inbox: { en: "Takes its own work", zh: "自行領取工作" },
  noSandboxHere: { en: "Work waits, because no sandbox can be started", zh: "無法啟動沙箱，工作正在等待" },
  withoutSandbox: (names: string[]): Text => ({
    en: `Runs of ${names.map(quote).join(", ")} have no sandbox. They can read and change all that Orgate can, its keys and rules included.`,
    zh: `${names.map(quote).join("、")} 執行的工作沒有沙箱，可以讀取與修改 Orgate 能存取的一切，包括金鑰與規則。`,
  }),
};
