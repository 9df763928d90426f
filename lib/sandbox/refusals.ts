import { defineRefusals } from "@/lib/common/refusal";
import { quote, type Text } from "@/lib/common/text";

export const sandboxRefusals = defineRefusals({
  sandbox_unavailable: ({ advice }: { advice: Text }) => ({ status: 503, ...advice }),
  program_not_found: ({ program }: { program: string }) => ({
    status: 422,
    en: `The program ${quote(program)} was not found, or may not be run.`,
    zh: `找不到程式 ${quote(program)}，或無法執行它。`,
  }),
  agent_folder_missing: ({ agent }: { agent: string }) => ({
    status: 409,
    en: `The folder of ${quote(agent)} is missing, or has no agent.toml.`,
    zh: `${quote(agent)} 的資料夾不存在，或其中沒有 agent.toml。`,
  }),
  listed_path_missing: ({ path }: { path: string }) => ({
    status: 422,
    en: `The runner lists ${quote(path)}, which does not exist. Give a full path, or one that starts with ~/.`,
    zh: `執行器列出的 ${quote(path)} 不存在。請提供完整路徑，或以 ~/ 開頭的路徑。`,
  }),
  listed_path_protected: ({ path, protects }: { path: string; protects: string }) => ({
    status: 422,
    en: `The runner lists ${quote(path)}, which would open ${protects} to its runs. List only what they need.`,
    zh: `執行器列出的 ${quote(path)} 會讓執行中的工作存取 ${protects}。請只列出需要的路徑。`,
  }),
  replaceable_link: ({ link }: { link: string }) => ({
    status: 409,
    en: `${link} is a symbolic link that a run could point elsewhere. Replace it with what it links to.`,
    zh: `${link} 是符號連結，執行中的工作可以將它指向別處。請以它連結的內容取代它。`,
  }),
  protected_file_replaced: ({ path }: { path: string }) => ({
    status: 409,
    en: `The run was stopped because ${path} was replaced, and the sandbox could not protect the new one. Check it, then retry.`,
    zh: `${path} 已被取代，而沙箱無法保護新的檔案，因此已停止執行。請檢查該檔案後重試。`,
  }),
});
