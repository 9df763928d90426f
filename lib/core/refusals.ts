import { defineRefusals, isRefusal, type Refusal } from "@/lib/common/refusal";
import { quote } from "@/lib/common/text";
import { databaseFault } from "@/lib/store/store";

export const refusals = defineRefusals({
  unauthenticated: () => ({
    status: 401,
    en: "Sign in, or send a valid token as Authorization: Bearer <token>.",
    zh: "請先登入，或以 Authorization: Bearer <token> 提供有效的權杖。",
  }),
  forbidden: ({ role }: { role: string }) => ({
    status: 403,
    en: `The ${role} role may not do this.`,
    zh: `${role} 角色沒有權限執行這項操作。`,
  }),
  not_found: ({ id }: { id: string }) => ({
    status: 404,
    en: `${quote(id)} was not found or not visible.`,
    zh: `找不到 ${quote(id)}，或你沒有權限查看。`,
  }),
  stale_revision: (_facts: { current: unknown }) => ({
    status: 409,
    en: "Someone else changed this after you loaded it. Nothing was saved.",
    zh: "在你載入之後，已有其他人修改過，因此沒有儲存任何變更。",
  }),
});

/** The refusal that an error stands for, or undefined if it is a bug. */
export function asRefusal(error: unknown): Refusal | undefined {
  return isRefusal(error) ? error : databaseFault(error);
}
