import { defineRefusals } from "@/lib/common/refusal";

export const fileRefusals = defineRefusals({
  file_syntax: ({ file, line, column, cause }: { file: string; line: number; column: number; cause: string }) => ({
    status: 422,
    en: `${file} is not valid TOML at line ${line}, column ${column}: ${cause}.`,
    zh: `${file} 第 ${line} 行第 ${column} 欄不是有效的 TOML：${cause}。`,
  }),
  file_value: ({ file, key, expected }: { file: string; key: string; expected: string }) => ({
    status: 422,
    en: `In ${file}, ${key} must be of type ${expected}.`,
    zh: `${file} 中的 ${key} 必須是 ${expected} 型別。`,
  }),
  file_encoding: ({ file }: { file: string }) => ({
    status: 422,
    en: `${file} is not UTF-8 text. Save it again with UTF-8 as the encoding.`,
    zh: `${file} 不是 UTF-8 文字，請改以 UTF-8 編碼重新儲存。`,
  }),
  file_too_large: ({ file }: { file: string }) => ({
    status: 413,
    en: `${file} is larger than the limit of 16 MiB.`,
    zh: `${file} 超過 16 MiB 的上限。`,
  }),
  file_unreadable: ({ file, cause }: { file: string; cause: string }) => ({
    status: 422,
    en: `${file} cannot be read: ${cause}.`,
    zh: `無法讀取 ${file}：${cause}。`,
  }),
  file_unwritable: ({ file, cause }: { file: string; cause: string }) => ({
    status: 503,
    en: `${file} cannot be written: ${cause}.`,
    zh: `無法寫入 ${file}：${cause}。`,
  }),
  file_busy: ({ file }: { file: string }) => ({
    status: 503,
    en: `Another program is holding ${file}. Try again in a moment.`,
    zh: `其他程式正在使用 ${file}，請稍後再試。`,
  }),
  file_not_editable: ({ file, key }: { file: string; key: string }) => ({
    status: 422,
    en: `${key} in ${file} is written in a way that Orgate cannot change safely. Edit it by hand.`,
    zh: `${file} 中 ${key} 的寫法讓 Orgate 無法安全修改，請手動編輯。`,
  }),
  file_missing: ({ file }: { file: string }) => ({
    status: 422,
    en: `${file} is missing, although Orgate has seen it.`,
    zh: `${file} 不見了（Orgate 曾經看過它）。`,
  }),
  file_emptied: ({ file }: { file: string }) => ({
    status: 422,
    en: `${file} is empty, although it was not before.`,
    zh: `${file} 變成空的（原本有內容）。`,
  }),
  file_cut: ({ file, key }: { file: string; key: string }) => ({
    status: 422,
    en: `${file} looks cut short: it has lost its end, and ${key} with it.`,
    zh: `${file} 似乎遭到截斷：結尾連同 ${key} 都不見了。`,
  }),
  org_missing: () => ({
    status: 422,
    en: "org.toml is missing or empty, although this home once had one. Restore it from the history or a backup.",
    zh: "org.toml 不見了或變成空的（這個資料夾曾經有過）。請從變更歷史或備份還原。",
  }),
  org_schema: ({ schema }: { schema: string }) => ({
    status: 422,
    en: `org.toml has schema ${schema}, and this Orgate reads schema 1 only. Upgrade Orgate.`,
    zh: `org.toml 的 schema 是 ${schema}，這個版本的 Orgate 只能讀取 schema 1，請升級 Orgate。`,
  }),
  too_many_agents: ({ limit }: { limit: number }) => ({
    status: 413,
    en: `A home holds at most ${limit.toLocaleString("en")} employees.`,
    zh: `最多只能有 ${limit.toLocaleString("en")} 位 AI 員工。`,
  }),
});
