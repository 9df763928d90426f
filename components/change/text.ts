import { number } from "@/lib/common/number";
import { count, type Text } from "@/lib/common/text";

export const text = {
  reviewAndSave: { en: "Review and save", zh: "檢視並儲存" },
  discard: { en: "Discard", zh: "捨棄" },
  unsaved: (edits: number): Text => ({ en: count(edits, "unsaved change"), zh: `${edits} 項變更尚未儲存` }),
  nothingToSave: { en: "No unsaved changes", zh: "沒有未儲存的變更" },

  saved: { en: "Saved", zh: "已儲存" },
  back: { en: "Back", zh: "返回" },
  refused: { en: "This cannot be saved", zh: "無法儲存" },
  checking: { en: "Still checking what this would do.", zh: "正在檢查這項變更的影響。" },
  noEffect: { en: "This would change nothing.", zh: "這不會造成任何變更。" },
  note: { en: "Note for the history (optional)", zh: "變更歷史的備註（選填）" },

  impact: { en: "Who may delegate to whom", zh: "對委派權限的影響" },
  noImpact: { en: "Nobody gains or loses the right to delegate.", zh: "沒有人會因此取得或失去委派權限。" },
  impactMeaning: {
    en: "A route is one employee delegating to another, in one direction.",
    zh: "一條路徑是指一位 AI 員工單向委派給另一位。",
  },
  sides: {
    gained: (routes: number): Text => ({ en: `${count(routes, "route")} gained`, zh: `新增 ${number(routes)} 條路徑` }),
    lost: (routes: number): Text => ({ en: `${count(routes, "route")} lost`, zh: `失去 ${number(routes)} 條路徑` }),
  },
  showNames: { en: "Show names", zh: "顯示名單" },
  hideNames: { en: "Hide names", zh: "隱藏名單" },
  names: { en: "Names", zh: "名單" },
  someNames: (shown: number, total: number): Text => ({
    en: `Showing ${number(shown)} of ${number(total)}.`,
    zh: `顯示 ${number(total)} 條中的 ${number(shown)} 條。`,
  }),
  sender: { en: "Sender", zh: "委派者" },
  target: { en: "Target", zh: "委派對象" },

  files: (files: number): Text => ({ en: `Changes to ${count(files, "file")}`, zh: `${number(files)} 個檔案的差異` }),
  movedTo: (path: string): Text => ({ en: `moves to ${path}`, zh: `移至 ${path}` }),
  moreLines: (lines: number): Text => ({ en: `and ${count(lines, "more line")}`, zh: `還有 ${number(lines)} 行` }),
  moreFiles: (files: number): Text => ({ en: `and ${count(files, "more file")}`, zh: `還有 ${number(files)} 個檔案` }),

  conflictTitle: { en: "Someone else changed this while you were editing", zh: "在你編輯時，已有其他人修改過" },
  conflictBody: { en: "Your draft is kept, and none of it is saved yet.", zh: "你的草稿仍然保留，但尚未儲存。" },
  theirs: { en: "Saved in the meantime", zh: "這段期間儲存的變更" },
  mine: { en: "Your draft", zh: "你的草稿" },
  keepMine: { en: "Apply my draft on top", zh: "在最新版本上套用我的草稿" },
  discardMine: { en: "Discard my draft", zh: "捨棄我的草稿" },
};
