import { defineRefusals } from "@/lib/common/refusal";

export const accountRefusals = defineRefusals({
  wrong_credentials: () => ({
    status: 401,
    en: "The email or the password is wrong.",
    zh: "電子郵件或密碼不正確。",
  }),
  wrong_password: () => ({ status: 422, en: "The current password is wrong.", zh: "目前的密碼不正確。" }),
  too_many_attempts: ({ minutes }: { minutes: number }) => ({
    status: 429,
    en: `Too many failed attempts. Try again in ${minutes} min.`,
    zh: `失敗次數過多，請在 ${minutes} 分鐘後再試。`,
  }),
  no_agent: () => ({
    status: 403,
    en: "The employee that this account manages is gone or inactive. Ask an admin to bind it to another.",
    zh: "這個帳號所對應的 AI 員工已移除或未啟用，請管理員重新指定。",
  }),
  invalid_setup_link: () => ({
    status: 403,
    en: "This link has been used or has expired. If there is no admin yet, restart orgate serve for a new one.",
    zh: "這個連結已使用過或已失效。如果還沒有管理員，請重新啟動 orgate serve 以取得新的連結。",
  }),
  email_taken: ({ email }: { email: string }) => ({
    status: 409,
    en: `There is already an account for ${email}.`,
    zh: `${email} 已經有帳號了。`,
  }),
  last_admin: () => ({
    status: 409,
    en: "This is the only admin. Make another account an admin first.",
    zh: "這是唯一的管理員，請先把另一個帳號設為管理員。",
  }),
  not_another_admin: ({ email }: { email: string }) => ({
    status: 422,
    en: `${email} cannot take over the tokens. Name another account that is an admin.`,
    zh: `${email} 無法接手這些權杖，請指定另一位管理員的帳號。`,
  }),
  agent_required: ({ role }: { role: string }) => ({
    status: 422,
    en: `The ${role} role needs an agent to be bound to.`,
    zh: `${role} 角色必須指定對應的 AI 員工。`,
  }),
  agent_deleted: ({ id }: { id: string }) => ({
    status: 422,
    en: `${id} has the status deleted, so nobody can act for it.`,
    zh: `${id} 的狀態是 deleted，無法指定給帳號或權杖。`,
  }),
  reach_needs_a2a: () => ({
    status: 422,
    en: "Only a service token with the a2a scope names the agents that it reaches.",
    zh: "只有具備 a2a 範圍的服務權杖可以指定能聯絡的 AI 員工。",
  }),
  not_for_role: ({ role, field }: { role: string; field: string }) => ({
    status: 422,
    en: `The ${role} role takes no ${field}.`,
    zh: `${role} 角色不能指定 ${field}。`,
  }),
});
