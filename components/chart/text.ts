import { number } from "@/lib/common/number";
import { count, quote, type Text } from "@/lib/common/text";
import type { Flag } from "@/lib/policy/forest";

export const text = {
  title: { en: "Org chart", zh: "組織圖" },
  description: {
    en: "Select an employee to see everyone it may delegate to.",
    zh: "選取一位 AI 員工，就能看到它可以委派給誰。",
  },
  find: { en: "Find an employee", zh: "尋找 AI 員工" },
  help: { en: "Mouse and keyboard", zh: "滑鼠與鍵盤操作" },
  pointer: {
    en: "Drag or scroll to pan. Pinch, or scroll with Ctrl held, to zoom. Drag a card onto another to give it that manager.",
    zh: "拖曳或捲動可平移；雙指縮放，或按住 Ctrl 捲動可縮放。把卡片拖到另一張上，即可更換直屬主管。",
  },
  keys: {
    en: "Arrow keys select, Enter expands or collapses, and M moves. Plus and minus zoom, and 0 fits the chart.",
    zh: "方向鍵選取，Enter 展開或收合，M 調動；加號與減號縮放，0 顯示全圖。",
  },
  empty: { en: "No employees yet", zh: "還沒有 AI 員工" },
  emptyHint: { en: "The chart draws itself once there are some.", zh: "新增之後，組織圖就會自動出現。" },
  openEmployees: { en: "Go to employees", zh: "前往 AI 員工" },
  notFound: (id: string): Text => ({
    en: `${quote(id)} was not found or not visible.`,
    zh: `找不到 ${quote(id)}，或你沒有權限查看。`,
  }),

  zoomIn: { en: "Zoom in", zh: "放大" },
  zoomOut: { en: "Zoom out", zh: "縮小" },
  fit: { en: "Fit to view", zh: "顯示全圖" },
  expandAll: { en: "Expand all", zh: "全部展開" },
  reset: { en: "Back to the opening view", zh: "回到初始畫面" },
  collapse: { en: "Collapse", zh: "收合" },
  expand: (below: number): Text => ({ en: `Expand: ${number(below)} below`, zh: `展開：共 ${number(below)} 位下屬` }),
  pager: {
    before: (hidden: number): Text => ({ en: `${number(hidden)} earlier`, zh: `前面還有 ${number(hidden)} 位` }),
    after: (hidden: number): Text => ({ en: `${number(hidden)} more`, zh: `後面還有 ${number(hidden)} 位` }),
  },

  legend: { en: "Legend", zh: "圖例" },
  pair: { en: "Listed pair", zh: "配對" },
  moreDepartments: (more: number): Text => ({ en: `and ${number(more)} more`, zh: `還有 ${number(more)} 個部門` }),
  flag: {
    loop: (manager) => ({ en: `Loop: reports to ${manager}`, zh: `循環：主管是 ${manager}` }),
    orphan: (manager) => ({ en: `Manager ${quote(manager)} is missing`, zh: `主管 ${quote(manager)} 不存在` }),
    unregistered: () => ({ en: "Not in org.toml", zh: "不在 org.toml 中" }),
    second_root: () => ({ en: "Also at the top", zh: "同樣位於最上層" }),
    short_lived_manager: (manager) => ({ en: `Through short-lived ${manager}`, zh: `主管是臨時員工 ${manager}` }),
  } satisfies Record<Flag, (manager: string) => Text>,
  flagged: {
    loop: { en: "In a loop", zh: "主管關係循環" },
    orphan: { en: "Manager missing", zh: "主管不存在" },
    unregistered: { en: "Not in org.toml", zh: "不在 org.toml 中" },
    second_root: { en: "Also at the top", zh: "同樣位於最上層" },
    short_lived_manager: { en: "Short-lived manager", zh: "主管是臨時員工" },
  } satisfies Record<Flag, Text>,

  selection: { en: "Selected employee", zh: "選取的 AI 員工" },
  reaches: (targets: number): Text =>
    targets === 0
      ? { en: "may delegate to nobody", zh: "不能委派給任何人" }
      : { en: `may delegate to ${count(targets, "employee")}`, zh: `可以委派給 ${number(targets)} 位` },
  focus: { en: "Focus on team", zh: "只看此團隊" },
  leaveTeam: (name: string): Text => ({ en: `Stop focusing on ${name}`, zh: `不再只看 ${name} 的團隊` }),
  explain: { en: "Explain", zh: "判定說明" },
  move: { en: "Move", zh: "調動" },
  clear: { en: "Clear selection", zh: "取消選取" },
  newManager: (name: string): Text => ({ en: `New manager for ${name}`, zh: `${name} 的新直屬主管` }),
  dropHint: (name: string): Text => ({ en: `Drop ${name} on a new manager`, zh: `把 ${name} 放到新主管上` }),
  moveUnder: (name: string, manager: string): Text => ({
    en: `Move ${name} under ${manager}`,
    zh: `把 ${name} 調到 ${manager} 之下`,
  }),
  moveToTop: (name: string): Text => ({ en: `Move ${name} to the top`, zh: `把 ${name} 移到最上層` }),
};
