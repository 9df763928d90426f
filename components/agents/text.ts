import { number } from "@/lib/common/number";
import { quote, type Text, verbatim } from "@/lib/common/text";

export const text = {
  employees: { en: "Employees", zh: "AI 員工" },
  choose: { en: "Choose an employee", zh: "選擇 AI 員工" },
  searchHint: { en: "Search by name, id or department", zh: "以名稱、ID 或部門搜尋" },
  department: { en: "Department", zh: "部門" },
  emptyDepartment: { en: "Leave it empty for no department.", zh: "留空表示不屬於任何部門。" },
  newDepartment: { en: "This is a new department.", zh: "這會是新的部門。" },
  hyphenated: (name: string): Text => ({
    en: `Will be saved as ${quote(name)}: a department has no spaces, slashes or leading dot.`,
    zh: `將儲存為 ${quote(name)}：部門名稱不能有空白、斜線或開頭的句點。`,
  }),
  resembles: (name: string): Text => ({
    en: `This is a new department, separate from ${quote(name)}.`,
    zh: `這會是新的部門，與 ${quote(name)} 並不相同。`,
  }),
  noManager: { en: "No manager", zh: "無直屬主管" },
  orgBroken: { en: "Managers and departments cannot be read", zh: "無法讀取直屬主管與部門" },
  openDoctor: { en: "Repair in Doctor", zh: "到健康檢查修復" },
  deniedMeanwhile: {
    en: "Until then no employee may delegate, unless the policy is open.",
    zh: "在修復之前，除非政策是完全開放，所有 AI 員工都不能委派。",
  },
  hiddenManager: { en: "Not visible to you", zh: "你沒有權限查看" },
  missingManager: { en: "Missing", zh: "不存在" },
  unregistered: { en: "Not in org.toml", zh: "不在 org.toml 中" },
  noMatch: { en: "No employee matches.", zh: "沒有符合的 AI 員工。" },
  keepTyping: (more: number): Text => ({
    en: `${number(more)} more. Type to narrow the list.`,
    zh: `還有 ${number(more)} 位，請輸入文字縮小範圍。`,
  }),
};

const STATUSES = new Map(
  Object.entries({
    active: { en: "Active", zh: "啟用中" },
    paused: { en: "Paused", zh: "已暫停" },
    terminated: { en: "Terminated", zh: "已終止" },
    archived: { en: "Archived", zh: "已封存" },
    deleted: { en: "Deleted", zh: "已刪除" },
    suspended: { en: "Suspended", zh: "已凍結" },
    unreadable: { en: "Unreadable", zh: "無法讀取" },
  }),
);

/** A status that Orgate does not know is shown as its file has it. */
export function statusName(status: string): Text {
  return STATUSES.get(status) ?? verbatim(status);
}
