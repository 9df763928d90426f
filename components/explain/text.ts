import type { Text } from "@/lib/common/text";
import type { Fix } from "@/lib/policy/explain";

export const text = {
  title: { en: "Explain", zh: "判定說明" },
  description: {
    en: "May one employee delegate to another, and why? Asking changes nothing and is not audited.",
    zh: "某位 AI 員工能否委派給另一位？原因是什麼？查詢不會變更任何設定，也不會留下審計紀錄。",
  },
  swap: { en: "Swap sender and target", zh: "對調委派者與對象" },
  empty: { en: "Choose two employees", zh: "請選擇兩位 AI 員工" },
  emptyHint: {
    en: "You get the verdict, the rule behind it and, for a denial, the smallest fixes.",
    zh: "這裡會顯示判定結果與依據；若遭拒絕，也會列出最小幅度的修正方式。",
  },
  verdict: { en: "Verdict", zh: "判定結果" },
  policy: { en: "Policy", zh: "委派政策" },
  onChart: { en: "See the sender's reach on the chart", zh: "在組織圖上查看委派範圍" },
  path: { en: "Reporting line", zh: "上下級路徑" },
  pair: { en: "Listed pair", zh: "配對" },
  compared: { en: "Values compared", zh: "比對的內容" },
  fixes: { en: "Smallest fixes", zh: "最小幅度的修正" },
  fixesHint: { en: "Any one of these is enough.", zh: "採用其中一項即可。" },
  fix: {
    add_pair: { en: "Add the pair", zh: "新增配對" },
    merge_departments: { en: "Merge departments", zh: "合併部門" },
    set_department: { en: "Change department", zh: "調整部門" },
    through_manager: { en: "Check that route", zh: "檢查這條路徑" },
  } satisfies Record<Fix["kind"], Text>,
  needsAdmin: { en: "Needs an admin", zh: "需由管理員操作" },
};
