import type { Text } from "@/lib/common/text";

export const text = {
  title: { en: "Requests", zh: "變更申請" },
  forAdmins: {
    en: "Changes that managers cannot make themselves. Each is checked again when it is approved.",
    zh: "主管無法自行進行的變更。核准前，每一件都會依目前的組織重新檢查。",
  },
  forManagers: {
    en: "Ask the admins for a change that is beyond your reach, and follow what they decide.",
    zh: "向管理員申請超出你權限的變更，並追蹤處理結果。",
  },
  closed: { en: "Closed", zh: "已結案" },
  noneWaiting: { en: "No requests are waiting", zh: "沒有待處理的申請" },
  noneClosed: { en: "No closed requests yet", zh: "還沒有已結案的申請" },
  howToAsk: {
    en: "When a change needs an admin, its review offers to send it here.",
    zh: "變更需要管理員同意時，可以直接在檢視變更時送出申請。",
  },
  statuses: {
    pending: { en: "Waiting", zh: "待處理" },
    approved: { en: "Approved", zh: "已核准" },
    declined: { en: "Declined", zh: "已婉拒" },
    withdrawn: { en: "Withdrawn", zh: "已撤回" },
  },
  approve: { en: "Approve", zh: "核准" },
  decline: { en: "Decline", zh: "婉拒" },
  withdraw: { en: "Withdraw", zh: "撤回" },
  declineTitle: { en: "Decline this request", zh: "婉拒這件申請" },
  declineReason: { en: "Reason, for the requester (optional)", zh: "給申請人的說明（選填）" },
  askedBy: (requester: string, note: string): Text => ({
    en: `Requested by ${requester}${note && `: “${note}”`}`,
    zh: `由 ${requester} 申請${note && `：「${note}」`}`,
  }),
  noteIsShared: { en: "If you add a note, the requester sees it too.", zh: "若填寫備註，申請人也會看到。" },
  inHistory: { en: "See it in the history", zh: "在變更歷史中查看" },
  askForEmployee: { en: "Ask for an employee", zh: "申請新增 AI 員工" },
  askForPair: { en: "Ask for a pair", zh: "申請跨部門協作" },
  pairHint: { en: "The two could then delegate to each other.", zh: "核准後，雙方就能互相委派。" },
  ownSide: { en: "From your team", zh: "你的團隊成員" },
  otherSide: { en: "With", zh: "協作對象" },
  otherSideHint: {
    en: "The other employee's id or exact name. It is looked up when an admin reviews the request.",
    zh: "對方的 ID 或完整名稱，管理員檢視申請時才會比對。",
  },
  why: { en: "Why it is needed (optional)", zh: "申請原因（選填）" },
  offer: { en: "You can ask an admin to make this change", zh: "你可以請管理員進行這項變更" },
  send: { en: "Send request", zh: "送出申請" },
  sent: { en: "Request sent to the admins", zh: "已將申請送給管理員" },
};
