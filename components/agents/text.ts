import type { Text } from "@/lib/common/text";

export const text = {
  employees: { en: "Employees", zh: "AI 員工" },
  choose: { en: "Choose an employee", zh: "選擇 AI 員工" },
  searchHint: { en: "Search by name, id or department", zh: "以名稱、ID 或部門搜尋" },
  noMatch: { en: "No employee matches.", zh: "沒有符合的 AI 員工。" },
  keepTyping: (more: number): Text => ({
    en: `${more.toLocaleString("en")} more. Type to narrow the list.`,
    zh: `還有 ${more.toLocaleString("en")} 位，請輸入文字縮小範圍。`,
  }),
};
