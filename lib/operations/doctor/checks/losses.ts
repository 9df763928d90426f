import type { Text } from "@/lib/common/text";
import type { Check, Finding, Repair } from "@/lib/core/finding";
import { FILES } from "@/lib/files/paths";
import { describeSuspension } from "@/lib/home/suspension";
import { lostFiles, suspendedAgents, type Suspended } from "@/lib/operations/recovery/losses";

/** Files that vanished, and agents that disappeared. */
export const checkLosses: Check = ({ home }, snapshot) => {
  const [files, agents] = [lostFiles(home, snapshot), suspendedAgents(snapshot)];
  const resumable = agents.filter(({ can_resume }) => can_resume).map(({ id }) => id);
  const forAll = resumable.length === agents.length ? [resume(resumable, labels.resumeAll)] : [];
  return [
    ...files.map(({ file, agent, problem }): Finding => {
      const repair = choice("accept", { files: [file] }, labels.accept, AFTER_LOSS.get(file) ?? AFTER_AGENT_LOSS);
      const about = agent === undefined ? [] : [agent];
      return {
        code: "file_vanished",
        severity: "error",
        agents: about,
        text: problem.text,
        advice: advice.file,
        repair,
      };
    }),
    ...agents.map((agent) => ({ ...suspension(agent), forAll })),
  ];
};

function suspension({ id, cause, can_resume }: Suspended): Finding {
  return {
    code: "agent_suspended",
    severity: "error",
    agents: [id],
    text: describeSuspension(id, cause),
    advice: cause === "no_row" ? advice.noRow : can_resume ? advice.back : advice.away,
    repair: can_resume ? resume([id], labels.resume) : undefined,
    alternative: choice("end", { agents: [id] }, labels.end, warnings.end),
  };
}

function resume(agents: string[], label: Text): Repair {
  return choice("resume", { agents }, label, warnings.resume);
}

function choice(verb: string, body: object, label: Text, warning: Text): Repair {
  return {
    method: "POST",
    path: `/api/recovery/${verb}`,
    body,
    reviewed: false,
    label,
    warning,
    danger: verb !== "resume",
  };
}

const labels = {
  accept: { en: "Accept the loss", zh: "接受遺失" },
  resume: { en: "Resume", zh: "恢復" },
  resumeAll: { en: "Resume all", zh: "全部恢復" },
  end: { en: "End what it held", zh: "終止它持有的一切" },
};

const warnings = {
  resume: {
    en: "Whoever has the id now gets the tokens, grants and schedules that it held, and its queued work starts.",
    zh: "現在使用這個 ID 的 AI 員工會取得原有的權杖、授權與排程，排隊中的工作也會開始執行。",
  },
  end: {
    en: "Its tokens, grants, schedules, queued work and managers' access end for good. Whoever has the id starts with none of them.",
    zh: "它的權杖、授權、排程、排隊中的工作與主管帳號權限都會永久終止，之後使用這個 ID 的 AI 員工不會繼承。",
  },
};

const advice = {
  file: {
    en: "Put the file back, or accept the loss (orgate recover accept). Until then what depends on it is denied, and queued work waits.",
    zh: "請放回檔案，或接受遺失（orgate recover accept）。在此之前，依賴它的請求會被拒絕，排隊中的工作會等待。",
  },
  away: {
    en: "Its tokens, grants, schedules and work are kept. Put it back, or end them (orgate recover end).",
    zh: "它的權杖、授權、排程與工作都還保留著。請把它放回來，或終止這些項目（orgate recover end）。",
  },
  noRow: {
    en: "Its tokens, grants, schedules and work are kept. Restore an earlier org.toml from the History page, or resume it with no place in the org (orgate recover resume).",
    zh: "它的權杖、授權、排程與工作都還保留著。請在「變更歷史」頁面還原較早的 org.toml，或在沒有組織位置的情況下恢復它（orgate recover resume）。",
  },
  back: {
    en: "If it is the same employee, resume it. If not, end what the earlier one held (orgate recover resume or end).",
    zh: "若是同一位 AI 員工，請恢復它；若不是，請終止前一位持有的一切（orgate recover resume 或 end）。",
  },
};

const AFTER_AGENT_LOSS: Text = {
  en: "A pause, a withheld permission or a limit on tools that the file has lost applies no longer.",
  zh: "檔案中已遺失的暫停狀態、權限限制與工具限制將不再生效。",
};

const AFTER_LOSS = new Map<string, Text>([
  [
    FILES.config,
    {
      en: "The policy becomes department, and the pairs that the file has lost end.",
      zh: "政策會變成「同部門」，檔案中已遺失的配對也會終止。",
    },
  ],
  [
    FILES.org,
    {
      en: "The last row stays without the manager or department that it has lost.",
      zh: "最後一筆資料會維持沒有已遺失的主管或部門。",
    },
  ],
  [
    FILES.policies,
    {
      en: "The forbids that the file held apply no longer. Their text stays in the history.",
      zh: "檔案原有的 forbid 將不再生效，內容仍保留在變更歷史中。",
    },
  ],
  [
    FILES.settings,
    {
      en: "Calls of the tools that have lost their mapping no longer meet the policies on their actions.",
      zh: "失去對應設定的工具，其呼叫將不再受相關動作的政策約束。",
    },
  ],
]);
