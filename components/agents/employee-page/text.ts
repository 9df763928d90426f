import { count, type Text } from "@/lib/common/text";

export const text = {
  profile: { en: "Profile", zh: "基本資料" },
  description: { en: "Description", zh: "職責說明" },
  descriptionHint: {
    en: "One line on what it is for. Other employees read it when they choose whom to ask.",
    zh: "用一句話說明它的職責，其他 AI 員工會據此決定要找誰。",
  },
  needsName: { en: "Give the employee a display name.", zh: "請輸入顯示名稱。" },
  reviewOf: (name: string): Text => ({ en: `Review changes to ${name}`, zh: `檢視 ${name} 的變更` }),
  inChart: { en: "Show in chart", zh: "在組織圖中查看" },
  pause: {
    label: { en: "Pause", zh: "暫停" },
    title: (name: string): Text => ({ en: `Pause ${name}?`, zh: `要暫停 ${name} 嗎？` }),
    effect: {
      en: "It can no longer delegate, be given work or use Orgate's tools, and its queued work waits. A run that has started goes on until you cancel it in the queue.",
      zh: "它將無法委派、接收工作或使用 Orgate 的工具，已排隊的工作會繼續等待。已開始的執行不會中斷，除非你在佇列中取消。",
    },
  },
  resume: {
    label: { en: "Resume", zh: "恢復" },
    title: (name: string): Text => ({ en: `Resume ${name}?`, zh: `要恢復 ${name} 嗎？` }),
    effect: {
      en: "It can delegate and be given work again. Its queued work starts, and its grants that have not expired work again.",
      zh: "它將可以再次委派與接收工作。已排隊的工作會開始執行，尚未到期的授權也會恢復效力。",
    },
  },
  reports: { en: "Direct reports", zh: "直屬下屬" },
  reportCount: (reports: number): Text => ({ en: count(reports, "employee"), zh: `${reports} 位 AI 員工` }),
  noReports: { en: "Nobody reports to this employee.", zh: "這位 AI 員工沒有直屬下屬。" },
  addReport: { en: "Add report", zh: "新增下屬" },
  notFound: { en: "No such employee", zh: "找不到這位 AI 員工" },
  notFoundBody: {
    en: "It does not exist, was removed, or is not visible to you.",
    zh: "這位 AI 員工不存在、已被移除，或你沒有權限查看。",
  },
  backToAll: { en: "See all employees", zh: "查看所有 AI 員工" },
  beyondReach: {
    en: "This employee is not below you, so an admin has to approve any change.",
    zh: "這位 AI 員工不是你的下屬，任何變更都需要管理員核准。",
  },
  propose: { en: "Propose a change", zh: "提出變更" },

  add: { en: "Add employee", zh: "新增 AI 員工" },
  addHint: {
    en: "Its manager and department decide whom it may delegate to.",
    zh: "直屬主管與部門會決定它可以委派給誰。",
  },
  adminsAdd: { en: "Only an admin adds employees.", zh: "只有管理員可以新增 AI 員工。" },
  asRequest: { en: "You can send this to the admins as a request.", zh: "你可以把它送出為變更申請。" },
  idHint: { en: "Names its folder, and cannot be changed later.", zh: "同時是資料夾名稱，之後無法修改。" },
  idForm: {
    en: "Use lower-case letters, digits and inner hyphens, 64 at most.",
    zh: "請使用小寫英文字母、數字與中間的連字號，最多 64 個字元。",
  },
  idReserved: { en: "This id is reserved.", zh: "這是系統保留的 ID。" },
  idTaken: { en: "Another employee has this id.", zh: "已有其他 AI 員工使用這個 ID。" },
  reviewAndAdd: { en: "Review and add", zh: "檢視並新增" },

  removeBody: {
    en: "Its folder moves to the trash. Its pairs, grants, tokens, schedules and queued work end, and so does the access of managers bound to it. Autopilot rules for it are switched off.",
    zh: "資料夾會移至垃圾桶，它的配對、授權、權杖、排程與佇列中的工作都會終止，對應的主管帳號也會失去存取權。指派給它的自動化規則會被關閉。",
  },
  successor: (reports: number): Text => ({
    en: `Who takes its ${count(reports, "report")}?`,
    zh: `由誰接手它的 ${reports} 位直屬下屬？`,
  }),
  successorHint: {
    en: "Choose one of them to promote it into this place.",
    zh: "若選擇其中一位下屬，它會遞補這個位置。",
  },

  unregisteredBody: {
    en: "Orgate gives it no manager and no department until an admin adopts it. Meanwhile DuDuClaw trusts what its own file claims.",
    zh: "在管理員納入之前，Orgate 視它為沒有主管也沒有部門；這段期間 DuDuClaw 會採信它自己檔案中的宣稱。",
  },
  adopt: { en: "Adopt", zh: "納入組織" },
  drift: { en: "Its own file disagrees with org.toml", zh: "它自己的檔案與 org.toml 不一致" },
  driftBody: {
    en: "Only org.toml decides. An employee may have edited its own file to claim another place.",
    zh: "判定只以 org.toml 為準。AI 員工可能自行修改了檔案，宣稱自己在別的位置。",
  },
  claims: { en: "agent.toml claims:", zh: "agent.toml 宣稱：" },
  adoptClaim: { en: "Accept the claim", zh: "採用它的宣稱" },
  settleInDoctor: { en: "Settle in Doctor", zh: "到健康檢查處理" },
  fileBroken: { en: "Its agent.toml cannot be read", zh: "無法讀取它的 agent.toml" },
};
