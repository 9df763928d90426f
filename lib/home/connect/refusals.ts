import { defineRefusals } from "@/lib/common/refusal";

export const settingsRefusals = defineRefusals({
  file_not_json: ({ file, line, takesComments }: { file: string; line?: number; takesComments: boolean }) => ({
    status: 422,
    en: `${file} is not a plain JSON object${line ? ` (see line ${line})` : ""}, so it was left alone. Correct it${takesComments ? "" : ", and remove any comments"}.`,
    zh: `${file} 不是單純的 JSON 物件${line ? `（請看第 ${line} 行）` : ""}，因此未做修改。請修正內容${takesComments ? "" : "並移除註解"}。`,
  }),
  link_leaves_folder: ({ file }: { file: string }) => ({
    status: 422,
    en: `${file} is a symbolic link to something outside the employee's folder, or to nothing. Remove the link.`,
    zh: `${file} 是指向 AI 員工資料夾之外（或不存在位置）的符號連結，請先移除這個連結。`,
  }),
  mask_unmatched: ({ mask }: { mask: string }) => ({
    status: 422,
    en: `It is not clear which saved secret a ${mask} stands for. Leave it where it was, or type the value in its place.`,
    zh: `無法判斷 ${mask} 代表哪一個已儲存的機密。請保留在原本的位置，或直接輸入它的值。`,
  }),
  folder_distrusted: ({ file }: { file: string }) => ({
    status: 422,
    en: `${file} marks the employee's folder as untrusted, so the file guard would not run there. Remove that entry.`,
    zh: `${file} 將這位 AI 員工的資料夾標示為不受信任，檔案防護因此不會執行。請移除該項設定。`,
  }),
  agent_folder_gone: ({ agent }: { agent: string }) => ({
    status: 422,
    en: `The folder of ${agent} is missing, so it cannot be connected.`,
    zh: `找不到 ${agent} 的資料夾，因此無法連接。`,
  }),
  guard_not_working: ({ cause }: { cause: string }) => ({
    status: 503,
    en: `The file guard failed its test, so nothing was installed: ${cause}`,
    zh: `檔案防護未通過測試，因此沒有安裝：${cause}`,
  }),
});
