import type { Text } from "@/lib/common/text";

/** Words that several pages use. */
export const common = {
  add: { en: "Add", zh: "新增" },
  edit: { en: "Edit", zh: "編輯" },
  save: { en: "Save", zh: "儲存" },
  remove: { en: "Remove", zh: "移除" },
  revoke: { en: "Revoke", zh: "撤銷" },
  review: { en: "Review", zh: "檢視變更" },
  showMore: { en: "Show more", zh: "顯示更多" },
  clearFilters: { en: "Clear filters", zh: "清除篩選" },
  exportCsv: { en: "Export CSV", zh: "匯出 CSV" },
  explain: { en: "Explain", zh: "判定說明" },
  reuseIds: { en: "Reuse anyway", zh: "仍要再次使用" },
  actionsFor: (name: string): Text => ({ en: `Actions for ${name}`, zh: `「${name}」的操作` }),
  askRemove: (name: string): Text => ({ en: `Remove ${name}?`, zh: `要移除「${name}」嗎？` }),

  all: { en: "All", zh: "全部" },
  name: { en: "Name", zh: "名稱" },
  kind: { en: "Kind", zh: "類型" },
  status: { en: "Status", zh: "狀態" },
  reason: { en: "Reason", zh: "原因" },
  result: { en: "Result", zh: "結果" },
  details: { en: "Details", zh: "詳細資料" },
  created: { en: "Created", zh: "建立時間" },
  allowed: { en: "Allowed", zh: "允許" },
  denied: { en: "Denied", zh: "拒絕" },

  employee: { en: "Employee", zh: "AI 員工" },
  allEmployees: { en: "All employees", zh: "所有 AI 員工" },
  chooseEmployee: { en: "Choose an employee first.", zh: "請先選擇 AI 員工。" },
  id: { en: "ID", zh: "ID" },
  displayName: { en: "Display name", zh: "顯示名稱" },
  manager: { en: "Manager", zh: "直屬主管" },
  department: { en: "Department", zh: "部門" },
  sender: { en: "Sender", zh: "委派者" },
  target: { en: "Target", zh: "委派對象" },
};
