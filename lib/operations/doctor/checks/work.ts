import { accessSync, constants, statSync } from "node:fs";
import { delimiter, resolve } from "node:path";
import { quote, type Text } from "@/lib/common/text";
import type { Check, Finding } from "@/lib/core/finding";
import { FILES } from "@/lib/files/paths";
import { readBusQueue } from "@/lib/home/bus-queue";
import { isLoss } from "@/lib/home/expected-file";
import { settingsOf } from "@/lib/home/settings-file";

function finding(code: string, severity: Finding["severity"], text: Text, advice: Text): Finding {
  return { code, severity, agents: [], text, advice };
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

function missingRunner(dir: string, program: string | undefined): Finding[] {
  if (program === undefined) return [];
  const folders = program.includes("/") ? [dir] : (process.env.PATH ?? "").split(delimiter);
  if (folders.some((folder) => isProgram(resolve(folder, program)))) return [];
  const text = {
    en: `The runner ${quote(program)} is not a program that can be started, so every run fails.`,
    zh: `runner ${quote(program)} 不是可以啟動的程式，每次執行都會失敗。`,
  };
  const advice = {
    en: `Install it, or give its full path in ${FILES.settings}, with each argument as an item of its own.`,
    zh: `請安裝這個程式，或在 ${FILES.settings} 填入完整路徑，每個參數各自成為一個項目。`,
  };
  return [finding("runner_missing", "error", text, advice)];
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

export const checkWork: Check = ({ dir }) => {
  const { value: settings, problem } = settingsOf(dir);
  if (problem) return isLoss(problem) ? [] : [finding("settings_unreadable", "error", problem.text, FIX_SETTINGS)];
  return [...missingRunner(dir, settings.runner[0]), ...(settings.take_bus_queue ? busFaults(dir) : [])];
};
