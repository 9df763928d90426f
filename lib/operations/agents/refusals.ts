import { LIMITS } from "@/lib/common/limits";
import { defineRefusals } from "@/lib/common/refusal";
import { count, quote } from "@/lib/common/text";

export const agentRefusals = defineRefusals({
  invalid_id: ({ id }: { id: string }) => ({
    status: 422,
    en: `${quote(id)} cannot be an id. Use 1 to 64 lower-case letters, digits and inner hyphens.`,
    zh: `${quote(id)} 不能作為 ID。請使用 1 到 64 個小寫英文字母或數字，中間可以有連字號。`,
  }),
  reserved_id: ({ id }: { id: string }) => ({
    status: 422,
    en: `The id ${quote(id)} is reserved.`,
    zh: `${quote(id)} 是系統保留的 ID。`,
  }),
  id_taken: ({ id }: { id: string }) => ({
    status: 409,
    en: `The id ${quote(id)} is taken.`,
    zh: `ID ${quote(id)} 已經有人使用。`,
  }),
  id_was_removed: ({ id }: { id: string }) => ({
    status: 422,
    en: `${quote(id)} was the id of a removed employee, and logs and policies may still name it. Confirm that you want to use it again.`,
    zh: `${quote(id)} 曾是已移除的 AI 員工的 ID，紀錄與政策中可能還有它。請確認要再次使用。`,
  }),
  invalid_description: () => ({
    status: 422,
    en: `A description is one line of at most ${LIMITS.descriptionCharacters} characters.`,
    zh: `職責說明只能有一行，最多 ${LIMITS.descriptionCharacters} 個字元。`,
  }),
  invalid_display_name: () => ({
    status: 422,
    en: `A display name has 1 to ${LIMITS.displayNameCharacters} characters, at least one of them visible, and no control character such as a line break.`,
    zh: `顯示名稱須為 1 到 ${LIMITS.displayNameCharacters} 個字元，不能全是看不見的字元，也不能包含換行等控制字元。`,
  }),
  invalid_department: () => ({
    status: 422,
    en: `A department's name has at most ${LIMITS.departmentBytes} bytes (21 Chinese characters), and no control characters.`,
    zh: `部門名稱最多 ${LIMITS.departmentBytes} 個位元組（21 個中文字），且不能包含控制字元。`,
  }),
  unknown_department: ({ department }: { department: string }) => ({
    status: 404,
    en: `Nobody is in the department ${quote(department)}.`,
    zh: `沒有任何 AI 員工屬於 ${quote(department)} 部門。`,
  }),
  beyond_reach: ({ department }: { department: string }) => ({
    status: 403,
    en: `The department ${quote(department)} matters outside your team, so only an admin can rename it.`,
    zh: `部門 ${quote(department)} 牽涉到你的團隊以外，只有管理員可以改名。`,
  }),
  reports_need_manager: ({ id, reports }: { id: string; reports: number }) => ({
    status: 422,
    en: `${id} has ${count(reports, "report")}. Say who takes them, as reassign_to ("" for nobody).`,
    zh: `${id} 有 ${reports} 位直屬下屬，請指定由誰接手（reassign_to；"" 表示沒有主管）。`,
  }),
  removal_outside_team: ({ agent }: { agent: string }) => ({
    status: 403,
    en: `You can ask to remove only employees below ${agent}.`,
    zh: `你只能申請移除 ${agent} 的下屬。`,
  }),
  read_only_field: ({ field }: { field: string }) => ({
    status: 422,
    en: `An employee's ${field} is set in agent.toml, and cannot be changed here.${field === "status" ? " To pause or resume it, use PUT /api/agents/{id}/status." : ""}`,
    zh: `AI 員工的 ${field} 是在 agent.toml 中設定的，無法在這裡修改。${field === "status" ? "要暫停或恢復，請使用 PUT /api/agents/{id}/status。" : ""}`,
  }),
  no_agent_folder: ({ id }: { id: string }) => ({
    status: 422,
    en: `${id} has no folder yet. Give it a display name, which creates one.`,
    zh: `${id} 還沒有自己的資料夾。請先設定顯示名稱，系統就會建立資料夾。`,
  }),
  other_status: ({ id, current }: { id: string; current: string }) => ({
    status: 409,
    en: `The status of ${id} is ${quote(current)}, and only an active or paused employee is paused or resumed here. Edit its agent.toml.`,
    zh: `${id} 的狀態是 ${quote(current)}，而這裡只能暫停或恢復啟用中或已暫停的 AI 員工。請修改它的 agent.toml。`,
  }),
  home_not_empty: () => ({
    status: 409,
    en: "The sample company goes only into a home with no employees.",
    zh: "只有在還沒有任何 AI 員工時才能載入範例公司。",
  }),
});
