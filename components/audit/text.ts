import type { AuditKind } from "@/lib/audit/event-table";
import { number } from "@/lib/common/number";
import { count, type Text } from "@/lib/common/text";

export const kindText: Record<AuditKind, Text> = {
  delegation: { en: "Delegated", zh: "已委派" },
  denial: { en: "Denied", zh: "委派遭拒" },
  blocked: { en: "Blocked", zh: "已攔截" },
  change: { en: "Change", zh: "組織變更" },
  account: { en: "Account", zh: "帳號" },
  grant: { en: "Grant", zh: "授權" },
  tool: { en: "Tool call", zh: "工具呼叫" },
  other: { en: "Other", zh: "其他" },
};

export const text = {
  title: { en: "Audit", zh: "審計紀錄" },
  description: {
    en: "Delegations, denials, changes and sign-ins, as Orgate and DuDuClaw logged them.",
    zh: "Orgate 與 DuDuClaw 記錄的委派、拒絕、變更與登入。",
  },
  live: { en: "Live", zh: "即時更新" },
  signedOut: { en: "Not signed in", zh: "未登入" },
  search: { en: "Search names, ids and notes", zh: "搜尋名稱、ID 或備註" },
  anyKind: { en: "All kinds", zh: "所有類型" },
  anyReason: { en: "All reasons", zh: "所有原因" },
  since: { en: "From", zh: "開始日期" },
  until: { en: "Until", zh: "結束日期" },
  timeOf: {
    since: { en: "From what time (optional)", zh: "開始時間（選填）" },
    until: { en: "Until what time (optional)", zh: "結束時間（選填）" },
  },

  time: { en: "Time", zh: "時間" },
  event: { en: "Event", zh: "事件" },
  parties: { en: "Who and whom", zh: "執行者與對象" },
  to: { en: "to", zh: "對" },
  notLogged: { en: "not logged", zh: "未記錄" },
  moreNotLogged: { en: "more not logged", zh: "其餘未記錄" },
  openChange: { en: "History", zh: "變更歷史" },

  rows: (rows: number, more: boolean): Text =>
    more
      ? {
          en: `The newest ${count(rows, "row")}. Scroll for more.`,
          zh: `最新的 ${number(rows)} 筆，往下捲動可載入更多。`,
        }
      : { en: `${count(rows, "row")}.`, zh: `共 ${number(rows)} 筆。` },
  skipped: (lines: number): Text => ({
    en: `Skipped ${count(lines, "unreadable line")}.`,
    zh: `已略過 ${number(lines)} 行無法解讀的內容。`,
  }),
  searching: { en: "Searching the logs", zh: "正在搜尋紀錄" },
  empty: { en: "No rows yet", zh: "還沒有紀錄" },
  noMatch: { en: "No row matches", zh: "沒有符合的紀錄" },

  rowsGone: { en: "Some rows are gone", zh: "部分紀錄已遺失" },
  earlierLosses: (losses: number): Text => ({
    en: `And ${number(losses)} earlier. Verify lists them all.`,
    zh: `另有較早的 ${number(losses)} 項，「驗證」會全部列出。`,
  }),
  lossAdvice: {
    en: "Put them back from a backup. If they were meant to go, an admin can run",
    zh: "請從備份放回。若本來就要刪除，管理員可執行",
  },

  verify: { en: "Verify", zh: "驗證" },
  verifying: { en: "Checking the logs", zh: "正在檢查紀錄" },
  verifyTitle: { en: "Hash chains", zh: "雜湊鏈" },
  verifyHint: {
    en: "Each row holds the hash of the line before it, so a row that was changed or removed breaks the chain.",
    zh: "每筆紀錄都帶有前一行的雜湊值，紀錄若遭竄改或刪除，雜湊鏈就會中斷。",
  },
  intact: { en: "Intact", zh: "完整" },
  endChanged: { en: "Rows are gone", zh: "紀錄已遺失" },
  damaged: { en: "Cannot be unpacked", zh: "無法解壓縮" },
  brokenAt: (lines: number[]): Text => ({
    en: `Broken at ${lines.length > 1 ? "lines" : "line"} ${lines.join(", ")}`,
    zh: `在第 ${lines.join("、")} 行中斷`,
  }),
  checked: (checked: number, others: number): Text => ({
    en: `${count(checked, "row")} checked${others > 0 ? `, ${number(others)} with no hash` : ""}`,
    zh: `已檢查 ${number(checked)} 筆${others > 0 ? `，${number(others)} 筆沒有雜湊值` : ""}`,
  }),
};
