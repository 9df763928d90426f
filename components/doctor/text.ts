import { number } from "@/lib/common/number";
import { count, type Text } from "@/lib/common/text";

export const text = {
  title: { en: "Doctor", zh: "健康檢查" },
  description: {
    en: "What is wrong with the org and its files, with a fix wherever one is safe.",
    zh: "檢查組織與相關檔案的問題；能安全修正的項目，都可以直接套用。",
  },
  open: { en: "Open Doctor", zh: "前往健康檢查" },
  vanished: { en: "Something has vanished from the home", zh: "資料夾中有東西不見了" },
  seeChoices: { en: "See the choices", zh: "查看處理方式" },
  andMore: (more: number): Text => ({ en: `And ${more} more.`, zh: `另有 ${more} 項。` }),
  checkAgain: { en: "Check again", zh: "重新檢查" },
  healthy: { en: "No problems found", zh: "沒有發現問題" },
  healthyHint: {
    en: "Reporting lines, pairs, names and the employees' own files are all in order.",
    zh: "主管關係、配對、名稱與各 AI 員工的檔案都正常。",
  },
  severity: {
    error: { en: "Error", zh: "錯誤" },
    warning: { en: "Warning", zh: "警告" },
    info: { en: "Note", zh: "提醒" },
  },
  total: {
    error: (found: number): Text => ({ en: count(found, "error"), zh: `${number(found)} 項錯誤` }),
    warning: (found: number): Text => ({ en: count(found, "warning"), zh: `${number(found)} 項警告` }),
    info: (found: number): Text => ({ en: count(found, "note"), zh: `${number(found)} 項提醒` }),
  },
  others: (more: number): Text => ({ en: `and ${number(more)} more`, zh: `及另外 ${number(more)} 位` }),
  showMore: (left: number): Text => ({
    en: `Show more (${number(left)} left)`,
    zh: `顯示更多（還有 ${number(left)} 項）`,
  }),
  wholeGroup: (title: string, found: number): Text => ({
    en: `${title}: all ${number(found)}, as one change.`,
    zh: `${title}：共 ${number(found)} 項，合併為一次變更。`,
  }),
  apply: { en: "Apply", zh: "套用" },
  applied: { en: "Fix applied", zh: "已套用修正" },
};
