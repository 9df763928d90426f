import { common } from "@/components/ui/common-text";
import { count } from "@/lib/common/text";

export const text = {
  title: { en: "Policies", zh: "權限政策" },
  description: {
    en: "What each employee may do by its own authority, written in Cedar. Nothing is allowed until a policy permits it. Policies bind only calls that go through Orgate.",
    zh: "以 Cedar 撰寫，決定每位 AI 員工本身可以做什麼。沒有政策允許的事一律拒絕。權限政策只約束經過 Orgate 的呼叫。",
  },
  editor: { en: "Policy text", zh: "政策內容" },
  example: { en: "There are no policies yet. One looks like this:", zh: "目前還沒有任何政策。寫法範例：" },
  summary: (permits: number, forbids: number) => ({
    en: `${count(permits, "permit")}, ${count(forbids, "forbid")}`,
    zh: `${permits} 條允許、${forbids} 條禁止`,
  }),
  errors: (errors: number) => ({ en: count(errors, "error"), zh: `${errors} 個錯誤` }),
  findings: { en: "Errors and warnings", zh: "錯誤與警告" },
  line: (line: number) => ({ en: `Line ${line}`, zh: `第 ${line} 行` }),
  brokenTitle: { en: "The saved file does not parse", zh: "已儲存的檔案無法解析" },
  brokenBody: {
    en: "Every request under a grant or a policy is denied until it is corrected.",
    zh: "修正之前，所有依據授權或政策的請求都會被拒絕。",
  },
  fixFirst: { en: "Correct the errors first.", zh: "請先修正錯誤。" },
  mine: { en: "Your draft", zh: "你的草稿" },
  theirs: { en: "Saved in the meantime", zh: "這段期間儲存的版本" },
  conflictTitle: { en: "You both changed the same policy", zh: "你們修改了同一條政策" },
  conflictBody: {
    en: "Both versions are in the text, between <<<<<<< and >>>>>>>. Keep what should apply, and delete the three marker lines.",
    zh: "兩個版本都列在 <<<<<<< 與 >>>>>>> 之間。請留下要採用的內容，並刪除三行標記。",
  },
  resolveFirst: { en: "Resolve the conflict first.", zh: "請先解決衝突。" },
  review: { en: "Review policy changes", zh: "檢視權限政策的變更" },

  bench: { en: "Try a request", zh: "試算請求" },
  benchHint: { en: "Nothing is saved, counted or audited.", zh: "不會儲存、計次或寫入審計紀錄。" },
  action: { en: "Action", zh: "動作" },
  resourceType: { en: "Resource type", zh: "資源類型" },
  resourceId: { en: "Resource ID", zh: "資源 ID" },
  containerType: { en: "Container type", zh: "所屬容器類型" },
  containerId: { en: "Container ID", zh: "所屬容器 ID" },
  attributes: { en: "Attributes (JSON, optional)", zh: "資源屬性（JSON，選填）" },
  under: { en: "Under", zh: "依據" },
  ownAuthority: { en: "Its own authority", zh: "本身的權限" },
  context: { en: "Context (JSON, optional)", zh: "情境（JSON，選填）" },
  notAnObject: {
    en: 'Attributes and context must each be a JSON object, such as {"amount": 20}.',
    zh: '資源屬性與情境都必須是 JSON 物件，例如 {"amount": 20}。',
  },
  decide: { en: "Decide", zh: "試算" },
  verdict: {
    saved: { allowed: common.allowed, denied: common.denied },
    draft: {
      allowed: { en: "Allowed with your draft", zh: "套用草稿後：允許" },
      denied: { en: "Denied with your draft", zh: "套用草稿後：拒絕" },
    },
    before: {
      allowed: { en: "Allowed as saved", zh: "目前已儲存：允許" },
      denied: { en: "Denied as saved", zh: "目前已儲存：拒絕" },
    },
  },

  history: { en: "History", zh: "變更歷史" },
  noHistory: { en: "The policies have not been changed yet.", zh: "權限政策尚未變更過。" },
  current: { en: "Current", zh: "目前版本" },
  view: { en: "View", zh: "檢視" },
  version: { en: "An earlier version", zh: "先前的版本" },
  emptyFile: { en: "The file was empty.", zh: "當時檔案是空的。" },
  load: { en: "Load into the editor", zh: "載入編輯器" },
  replacesDraft: { en: "Loading it replaces your unsaved edits.", zh: "載入後會取代你尚未儲存的修改。" },
};
