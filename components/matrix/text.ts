import { number } from "@/lib/common/number";
import { count, type Text } from "@/lib/common/text";
import type { Cell } from "@/lib/policy/matrix";

export const text = {
  title: { en: "Matrix", zh: "部門矩陣" },
  description: {
    en: "Which departments reach which. A cell counts the routes from an employee of its row to one of its column; open it for the names.",
    zh: "各部門之間的委派關係。每一格是該列部門的 AI 員工可以委派給該欄部門的路徑數，點開即可看到名單。",
  },
  empty: { en: "No active employees yet", zh: "還沒有啟用中的 AI 員工" },
  openEmployees: { en: "Go to employees", zh: "前往 AI 員工" },
  nobody: {
    en: "No employee may delegate at present. The delegation page says why.",
    zh: "目前所有 AI 員工都不能委派，原因請見「委派權限」頁面。",
  },
  noDepartment: { en: "No dept.", zh: "無部門" },
  axes: { en: "Sender ↓  Target →", zh: "委派者 ↓　對象 →" },
  size: { en: "Active employees", zh: "啟用中的 AI 員工" },
  route: (from: string, to: string): Text => ({
    en: `${from || "No department"} to ${to || "no department"}`,
    zh: `${from || "無部門"} 委派給 ${to || "無部門"}`,
  }),
  share: ({ allowed, possible }: Cell): Text => ({
    en: `${number(allowed)} of ${count(possible, "possible route")}`,
    zh: `${number(possible)} 條可能的路徑中，允許 ${number(allowed)} 條`,
  }),
  showing: (shown: number, total: number, largest: boolean): Text => ({
    en: `${largest ? "The largest " : ""}${shown} of ${number(total)} departments.`,
    zh: `共 ${number(total)} 個部門，顯示${largest ? "最大的" : "所選的"} ${shown} 個。`,
  }),
  activeOnly: { en: "Only active employees count.", zh: "只計入啟用中的 AI 員工。" },
  few: { en: "A few", zh: "少數" },
  many: { en: "Many", zh: "多數" },
  all: { en: "Everyone", zh: "全部" },

  choose: { en: "Choose departments", zh: "選擇部門" },
  search: { en: "Search departments", zh: "搜尋部門" },
  noMatch: { en: "No department matches.", zh: "沒有符合的部門。" },
  keepTyping: { en: "Type to find the others.", zh: "請輸入文字尋找其他部門。" },
  showLargest: { en: "Show the largest", zh: "顯示最大的部門" },

  names: { en: "Routes", zh: "路徑" },
  why: { en: "Relation", zh: "關係" },
  firstOnly: (shown: number): Text => ({
    en: `The first ${number(shown)} are listed.`,
    zh: `只列出前 ${number(shown)} 條。`,
  }),
};
