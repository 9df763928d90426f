import { number } from "@/lib/common/number";
import { count, type Text } from "@/lib/common/text";
import type { Doubt } from "@/lib/operations/delegation/review-pairs";

export const doubtText: Record<Doubt, Text> = {
  unnamed_targets: {
    en: "One of them delegated to someone whom the log does not name.",
    zh: "其中一方有委派紀錄，但紀錄沒有寫明對象。",
  },
  short_log: { en: "The records do not cover all 30 days.", zh: "紀錄涵蓋的期間不到 30 天。" },
};

export const text = {
  replay: { en: "The last 30 days, replayed", zh: "以近 30 天的紀錄重演" },
  noFlips: (replayed: number): Text => ({
    en: `Of ${count(replayed, "real attempt")} to delegate, none would have gone differently.`,
    zh: `實際發生的 ${number(replayed)} 次委派請求，結果都不會改變。`,
  }),
  would_deny: (times: number): Text => ({
    en: `${count(times, "delegation")} would have been denied`,
    zh: `有 ${number(times)} 次委派會遭到拒絕`,
  }),
  would_allow: (times: number): Text => ({
    en: `${count(times, "denial")} would have been allowed`,
    zh: `有 ${number(times)} 次遭拒的委派會獲准`,
  }),
  times: (times: number): Text => ({ en: count(times, "time"), zh: `${number(times)} 次` }),
  more: (routes: number): Text => ({ en: `and ${count(routes, "more route")}`, zh: `還有 ${number(routes)} 條路徑` }),

  review: { en: "Pairs to review", zh: "建議檢視的配對" },
  reviewHint: {
    en: "Saved pairs that add nothing, or that show no delegation in the last 30 days.",
    zh: "已儲存的配對中，沒有作用或近 30 天沒有委派紀錄的部分。",
  },
  pair: { en: "Pair", zh: "配對" },
  verdicts: {
    redundant: { en: "Redundant", zh: "多餘" },
    unused: { en: "Unused", zh: "未使用" },
    unclear: { en: "Cannot tell", zh: "無法判斷" },
  },
  sameDepartment: { en: "They share a department anyway.", zh: "兩者本來就同部門。" },
  sameLine: { en: "They share a reporting line anyway.", zh: "兩者本來就有上下級關係。" },
  unused: { en: "Neither delegated to the other.", zh: "雙方都沒有委派給對方。" },
  select: (first: string, second: string): Text => ({
    en: `Select ${first} and ${second}`,
    zh: `選取 ${first} 與 ${second}`,
  }),
  remove: (pairs: number): Text => ({ en: `Remove ${count(pairs, "pair")}`, zh: `移除 ${pairs} 組配對` }),
  noneSelected: { en: "Select the pairs to remove.", zh: "請先選取要移除的配對。" },
};
