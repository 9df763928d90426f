import { defineRefusals } from "@/lib/common/refusal";
import { FILES } from "@/lib/files/paths";

export const historyRefusals = defineRefusals({
  already_undone: ({ id, undone_by }: { id: number; undone_by: number }) => ({
    status: 409,
    en: `Change ${id} was already undone, by change ${undone_by}. Nothing was saved.`,
    zh: `第 ${id} 筆變更已由第 ${undone_by} 筆變更復原，因此沒有儲存任何變更。`,
  }),
  no_earlier_org: () => ({
    status: 409,
    en: "This cannot be undone: before it, there was no usable org.toml to go back to.",
    zh: "這筆變更無法復原：在它之前沒有可用的 org.toml。",
  }),
  secret_not_kept: ({ keys }: { keys: string[] }) => ({
    status: 409,
    en: `This cannot be undone: ${keys.join(", ")} may hold secrets, so the history has no earlier value. Change it back by hand in ${FILES.settings}.`,
    zh: `這筆變更無法復原：${keys.join("、")} 可能含有機密，因此變更紀錄沒有保存原本的值。請直接編輯 ${FILES.settings} 改回。`,
  }),
  folder_gone: ({ agent }: { agent: string }) => ({
    status: 409,
    en: `This cannot be undone: the folder of ${agent} was deleted, and agents/_trash has no copy. Put it back from a backup, or create the employee again.`,
    zh: `這筆變更無法復原：${agent} 的資料夾已被刪除，agents/_trash 中也沒有副本。請從備份放回，或重新建立這位 AI 員工。`,
  }),
  beyond_reach: () => ({
    status: 403,
    en: "This change reaches beyond your team, so only an admin can undo it.",
    zh: "這筆變更涉及你的團隊以外，只有管理員可以復原。",
  }),
});
