import { number } from "@/lib/common/number";
import { count, type Text } from "@/lib/common/text";

export const text = {
  title: { en: "Overview", zh: "總覽" },
  description: { en: "The rules in force, and how they are working out.", zh: "目前生效的規則，以及實際運作的情況。" },
  ownTeam: { en: "What is happening among the employees that you see.", zh: "你看得到的 AI 員工的近況。" },
  empty: { en: "No employees yet", zh: "還沒有 AI 員工" },
  emptyHint: {
    en: "Add the first one, import a whole org, or look around a sample company.",
    zh: "可以新增第一位、匯入整個組織，或先用範例公司看看。",
  },
  begin: { en: "Get started", zh: "開始使用" },

  policy: { en: "Policy in force", zh: "生效中的政策" },
  noPolicy: { en: "None in force", zh: "沒有生效的政策" },
  noPolicyHint: { en: "No employee may delegate", zh: "AI 員工一律無法委派" },
  noChecks: { en: "Nothing is checked", zh: "不做任何檢查" },
  pairs: (pairs: number): Text => ({ en: `and ${count(pairs, "pair")}`, zh: `另有 ${pairs} 組配對` }),
  employees: { en: "Employees", zh: "AI 員工" },
  departments: (amount: number): Text => ({
    en: `in ${count(amount, "department")}`,
    zh: `分屬 ${number(amount)} 個部門`,
  }),
  findings: { en: "Open findings", zh: "待處理的問題" },
  healthy: { en: "All checks pass", zh: "所有檢查都通過" },
  severities: (errors: number, warnings: number): Text => ({
    en: `${count(errors, "error")}, ${count(warnings, "warning")}`,
    zh: `${number(errors)} 項錯誤、${number(warnings)} 項警告`,
  }),
  denied: { en: "Denied in 30 days", zh: "近 30 天遭拒的委派" },
  besideAllowed: (allowed: number): Text => ({
    en: `${number(allowed)} allowed`,
    zh: `另有 ${number(allowed)} 次獲准`,
  }),

  denials: { en: "Denials per day", zh: "每日遭拒次數" },
  noDenials: { en: "No delegation was denied in the last 30 days.", zh: "近 30 天沒有任何委派遭拒。" },
  openAudit: { en: "Open the audit log", zh: "查看審計紀錄" },
  day: { en: "Day (UTC)", zh: "日期（UTC）" },
  onDay: (day: string, denied: number, allowed: number): Text => ({
    en: `${day}: ${number(denied)} denied, ${number(allowed)} allowed`,
    zh: `${day}：${number(denied)} 次遭拒、${number(allowed)} 次獲准`,
  }),
  mostDenied: { en: "Most denied", zh: "最常遭拒的組合" },
  times: (times: number): Text => ({ en: count(times, "time"), zh: `${number(times)} 次` }),
  recent: { en: "Recent changes", zh: "最近的變更" },
  openHistory: { en: "Open the history", zh: "查看變更歷史" },
  noChanges: { en: "No changes yet.", zh: "還沒有變更。" },
};
