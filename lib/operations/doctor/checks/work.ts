import { quote, sentences, type Text } from "@/lib/common/text";
import type { Check, Finding } from "@/lib/core/finding";
import type { Instance } from "@/lib/core/instance";
import { FILES } from "@/lib/files/paths";
import { readBusQueue } from "@/lib/home/bus-queue";
import { isLoss } from "@/lib/home/expected-file";
import { labelOf, shownProgram, runnerOf, runnersInUse, type CommandRunner } from "@/lib/home/runners";
import { settingsOf, type Settings } from "@/lib/home/settings-file";
import type { Snapshot } from "@/lib/home/snapshot";
import { findProgram, sandboxStatus } from "@/lib/sandbox";

function finding(code: string, severity: Finding["severity"], text: Text, advice: Text): Finding {
  return { code, severity, agents: [], text, advice };
}

function missingProgram(dir: string, { command: [program = ""] }: CommandRunner): Finding[] {
  if (findProgram(program, dir)) return [];
  const text = {
    en: `The runner ${quote(shownProgram(program))} is not a program that can be started, so every run fails.`,
    zh: `runner ${quote(shownProgram(program))} 不是可以啟動的程式，每次執行都會失敗。`,
  };
  const advice = {
    en: `Install it, or give its full path in ${FILES.settings}, with each argument as an item of its own.`,
    zh: `請安裝這個程式，或在 ${FILES.settings} 填入完整路徑，每個參數各自成為一個項目。`,
  };
  return [finding("runner_missing", "error", text, advice)];
}

function strayTables(snapshot: Snapshot, { agents }: Settings): Finding[] {
  const advice = {
    en: "Correct the id, or remove the table on the Settings page. An employee that is made with this id would get it.",
    zh: "請修正 ID，或在「設定」頁面移除這個表格。日後以這個 ID 建立的 AI 員工會沿用這些設定。",
  };
  return [...agents.keys()]
    .filter((id) => snapshot.org && snapshot.standingOf(id) === "missing")
    .map((id) => {
      const text = {
        en: `${FILES.settings} has settings for ${quote(id)}, which is no employee.`,
        zh: `${FILES.settings} 有 ${quote(id)} 的設定，但沒有這位 AI 員工。`,
      };
      return finding("settings_for_nobody", "warning", text, advice);
    });
}

function busFaults(dir: string): Finding[] {
  const { faults } = readBusQueue(dir);
  if (faults.length === 0) return [];
  const some = faults.slice(0, 5).join("; ");
  const text = {
    en: `${FILES.busQueue} has lines that cannot be taken (${faults.length}): ${some}.`,
    zh: `${FILES.busQueue} 有 ${faults.length} 行無法處理：${some}。`,
  };
  const advice = {
    en: "Repair or delete them. Other lines are not held up.",
    zh: "請修正或刪除這些行，其他行不受影響。",
  };
  return [finding("bus_line_malformed", "warning", text, advice)];
}

const FIX_SETTINGS = {
  en: "Correct the file. Until then no run starts, and queued work waits.",
  zh: "請修正這個檔案。修正之前不會開始任何執行，佇列中的工作會繼續等待。",
};

function unconfined(runner: CommandRunner): Finding {
  const name = quote(labelOf(runner));
  const text = {
    en: `The runner ${name} has no sandbox. Its runs can read and change all that Orgate can, its keys and rules included.`,
    zh: `runner ${name} 沒有沙箱。它執行的工作可以讀取與修改 Orgate 能存取的一切，包括金鑰與規則。`,
  };
  const advice = {
    en: `Take \`sandbox = false\` out of ${FILES.settings}, and list what its runs need in \`readable\` and \`writable\`.`,
    zh: `請從 ${FILES.settings} 移除 \`sandbox = false\`，並在 \`readable\` 與 \`writable\` 列出需要的路徑。`,
  };
  return finding("runner_unconfined", "warning", text, advice);
}

const NO_SANDBOX = {
  en: "No sandbox can be started here, so work waits.",
  zh: "這裡無法啟動沙箱，因此工作會持續等待。",
};
const STARTS_BY_ITSELF = { en: "Mend that, and the work starts by itself.", zh: "修正之後，工作就會自動開始。" };

async function runnerFaults(instance: Instance, settings: Settings): Promise<Finding[]> {
  const { dir } = instance;
  const runners = runnersInUse(dir, settings).filter((runner) => runner.kind === "command");
  const findings = [
    ...runners.flatMap((runner) => missingProgram(dir, runner)),
    ...runners.filter(({ sandbox }) => !sandbox).map(unconfined),
  ];
  const status = runners.some(({ sandbox }) => sandbox) ? await sandboxStatus() : undefined;
  if (status && !status.usable)
    return [...findings, finding("sandbox_unavailable", "error", NO_SANDBOX, status.advice)];
  if (runners.length === 0 || !instance.hasDatabase()) return findings;
  const held = await instance.db.selectFrom("turns").selectAll().where("obstacle", "is not", null).execute();
  for (const { agent, obstacle } of held.filter(({ agent }) => runnerOf(dir, settings, agent).kind === "command")) {
    const text = sentences([
      { en: `Work for ${agent} waits.`, zh: `${agent} 的工作正在等待。` },
      JSON.parse(obstacle!),
    ]);
    findings.push({ ...finding("runner_held", "error", text, STARTS_BY_ITSELF), agents: [agent] });
  }
  return findings;
}

export const checkWork: Check = async (instance, snapshot) => {
  const { value: settings, problem } = settingsOf(instance.dir);
  if (problem) return isLoss(problem) ? [] : [finding("settings_unreadable", "error", problem.text, FIX_SETTINGS)];
  return [
    ...(await runnerFaults(instance, settings)),
    ...strayTables(snapshot, settings),
    ...(settings.take_bus_queue ? busFaults(instance.dir) : []),
  ];
};
