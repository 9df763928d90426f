import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { hasJournal, readJournal } from "@/lib/changes/steps/journal";
import { quote, type Text } from "@/lib/common/text";
import type { Check, Finding } from "@/lib/core/finding";
import { agentFile, agentFolder, FILES } from "@/lib/files/paths";
import { attempt } from "@/lib/files/watched";
import { isLoss } from "@/lib/home/expected-file";
import { isAgentId } from "@/lib/policy/ids";

/** Files and entries that Orgate cannot use. */
export const checkFiles: Check = ({ dir }, snapshot) => [
  ...(hasJournal(dir) ? [pendingChange(dir)] : []),
  ...unreadableDescriptions(snapshot.descriptions().problem?.text),
  ...snapshot.ids().flatMap((id) => {
    const { problem } = snapshot.profile(id);
    return problem && !isLoss(problem) ? unreadableAgent(id, problem.text) : [];
  }),
  ...(snapshot.orgFile.value?.invalidIds ?? []).map((id) => invalidId(`${FILES.org} [agents.${quote(id)}]`)),
  ...misnamedFolders(dir).map((name) => invalidId(quote(agentFolder(name)))),
];

function unreadableDescriptions(text: Text | undefined): Finding[] {
  const advice = {
    en: "Correct the file. Until then no employee has a description, and none can be saved.",
    zh: "請修正這個檔案。修正之前，所有 AI 員工都沒有職責說明，也無法儲存職責說明。",
  };
  return text ? [{ code: "descriptions_unreadable", severity: "warning", agents: [], text, advice }] : [];
}

function misnamedFolders(dir: string): string[] {
  const folder = join(dir, FILES.agents);
  const names = existsSync(`${folder}/`) ? readdirSync(folder) : [];
  return names.filter((name) => !isAgentId(name) && !/^[._]/.test(name) && existsSync(join(dir, agentFile(name))));
}

function pendingChange(dir: string): Finding {
  const { problem } = attempt(() => readJournal(dir));
  const finding = { code: "pending_change", agents: [] };
  if (problem) {
    const advice = {
      en: "Nothing can be saved until that file is moved away. Then compare the org with the history.",
      zh: "移走該檔案之前無法儲存任何變更。移走後請對照變更歷史確認組織現況。",
    };
    return { ...finding, severity: "error", text: problem.text, advice };
  }
  return {
    ...finding,
    severity: "warning",
    text: { en: "A change is only partly written.", zh: "有一項變更只寫入了一部分。" },
    advice: {
      en: "orgate serve completes it, and so does the next save. If this stays, check that the disk has room.",
      zh: "orgate serve 或下一次儲存會自動完成它。若持續出現，請檢查磁碟空間。",
    },
  };
}

function unreadableAgent(id: string, cause: Text): Finding {
  return {
    code: "agent_unreadable",
    severity: "error",
    agents: [id],
    text: cause,
    advice: {
      en: "Correct the file in an editor. Until then the employee can neither give nor take work.",
      zh: "請用編輯器修正該檔案。在此之前，這位 AI 員工不能委派，也不能接受工作。",
    },
  };
}

function invalidId(where: string): Finding {
  return {
    code: "invalid_id",
    severity: "warning",
    agents: [],
    text: { en: `${where} is ignored, because its name cannot be an id.`, zh: `${where} 的名稱不能當作 ID，已略過。` },
    advice: {
      en: "Rename it, using 1 to 64 of A-Z, a-z, 0-9, _ and -.",
      zh: "請重新命名，只能使用 1 到 64 個 A-Z、a-z、0-9、_ 或 - 字元。",
    },
  };
}
