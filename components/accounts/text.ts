import { LIMITS } from "@/lib/common/limits";
import { count, type Text } from "@/lib/common/text";

const { min } = LIMITS.passwordCharacters;

export const text = {
  title: { en: "Accounts", zh: "帳號" },
  description: {
    en: "The people who sign in, and the tokens that programs use. A change holds from the next request.",
    zh: "管理可以登入的人，以及程式使用的權杖。變更從下一個請求起生效。",
  },
  people: { en: "People", zh: "人員" },
  email: { en: "Email", zh: "電子郵件" },
  role: { en: "Role", zh: "角色" },
  boundTo: { en: "Bound to", zh: "對應的 AI 員工" },
  unbound: { en: "No employee", zh: "未指定 AI 員工" },
  you: { en: "You", zh: "你" },
  actions: { en: "Actions", zh: "操作" },
  addAccount: { en: "Add account", zh: "新增帳號" },
  editAccount: { en: "Edit account", zh: "編輯帳號" },
  removeAccountBody: {
    en: "The account is signed out everywhere, and can no longer sign in.",
    zh: "這個帳號會在所有裝置上登出，之後也無法再登入。",
  },
  ownDemotion: {
    en: "This is your own account. You will no longer be an admin.",
    zh: "這是你自己的帳號，你將不再是管理員。",
  },

  password: { en: "Password", zh: "密碼" },
  newPassword: { en: "New password", zh: "新密碼" },
  currentPassword: { en: "Current password", zh: "目前的密碼" },
  passwordHint: { en: `At least ${min} characters.`, zh: `至少 ${min} 個字元。` },
  showPassword: { en: "Show password", zh: "顯示密碼" },
  resetPassword: { en: "Reset password", zh: "重設密碼" },
  resetPasswordBody: (email: string): Text => ({
    en: `${email} is signed out everywhere.`,
    zh: `${email} 會在所有裝置上登出。`,
  }),
  changePassword: { en: "Change password", zh: "變更密碼" },
  changePasswordBody: {
    en: "You stay signed in here, and are signed out everywhere else.",
    zh: "你在這裡會保持登入，其他裝置則會登出。",
  },
  passwordChanged: { en: "Password changed", zh: "已變更密碼" },

  tokens: { en: "API tokens", zh: "API 權杖" },
  tokensMeaning: {
    en: "A program sends one as Authorization: Bearer.",
    zh: "程式以 Authorization: Bearer 標頭傳送權杖。",
  },
  noTokens: { en: "No tokens yet", zh: "還沒有權杖" },
  noTokensHint: {
    en: "Add one for a script, or for a framework that asks the decision API.",
    zh: "可以為指令碼，或需要呼叫判定 API 的框架新增權杖。",
  },
  addToken: { en: "Add token", zh: "新增權杖" },
  tokenNameHint: { en: "How the history and the audit log show it.", zh: "變更歷史與審計紀錄會以這個名稱顯示。" },
  scopesLabel: { en: "Scopes", zh: "範圍" },
  scopes: {
    decide: { en: "Ask the decision API", zh: "呼叫判定 API" },
    webhook: { en: "Hand work to any employee through the webhook", zh: "透過 Webhook 把工作交給任何 AI 員工" },
    a2a: { en: "Send A2A messages, while A2A callers are trusted", zh: "在信任 A2A 呼叫端時傳送 A2A 訊息" },
  },
  reaches: { en: "Reaches over A2A", zh: "A2A 可聯絡" },
  reachHint: { en: "Messages to anyone else are refused.", zh: "傳給其他人的訊息都會被拒絕。" },
  mainEmployee: { en: "The main employee", zh: "主要 AI 員工" },
  chosenEmployees: { en: "Chosen employees", zh: "指定的 AI 員工" },
  everyEmployee: { en: "Every employee", zh: "所有 AI 員工" },
  reachesNobody: { en: "Nobody, since its employees were removed", zh: "沒有人，指定的 AI 員工都已移除" },
  addReached: { en: "Add an employee", zh: "加入 AI 員工" },
  dropReached: (id: string): Text => ({ en: `Take out ${id}`, zh: `移出 ${id}` }),
  chooseScope: { en: "Choose at least one scope.", zh: "請至少選擇一個範圍。" },
  tokenAdded: { en: "Token added", zh: "已新增權杖" },
  token: { en: "Token", zh: "權杖" },
  shownOnce: {
    en: "Copy it now. It is stored hashed, and cannot be shown again.",
    zh: "請立即複製。系統只儲存雜湊值，之後無法再次顯示。",
  },
  done: { en: "Done", zh: "完成" },
  ownedBy: (email: string): Text => ({ en: `owned by ${email}`, zh: `由 ${email} 負責` }),
  noOwner: { en: "no owner", zh: "沒有負責人" },
  tokensEnd: (tokens: number): Text => ({
    en: `${count(tokens, "token")} of this account will be revoked`,
    zh: `這個帳號的 ${tokens} 個權杖將被撤銷`,
  }),
  tokensStay: (tokens: number): Text => ({
    en: `${count(tokens, "token")} of this account will keep working`,
    zh: `這個帳號的 ${tokens} 個權杖將繼續有效`,
  }),
  takenOverBy: { en: "Taken over by", zh: "接手的管理員" },
  nobodyTakesOver: { en: "Nobody", zh: "不接手" },
  takeOverHint: {
    en: "Anyone who kept a copy of a token can still use it.",
    zh: "留有權杖副本的人仍然可以使用它。",
  },
  revoked: { en: "Revoked", zh: "已撤銷" },
  revokeNamed: (name: string): Text => ({ en: `Revoke ${name}`, zh: `撤銷 ${name}` }),
  askRevoke: (name: string): Text => ({ en: `Revoke ${name}?`, zh: `要撤銷「${name}」嗎？` }),
  revokeBody: {
    en: "Whatever uses it is refused from its next request. This cannot be undone.",
    zh: "使用這個權杖的程式從下一個請求起就會被拒絕，而且無法復原。",
  },
};
