import { count, quote, type Text } from "@/lib/common/text";
import { systemCause } from "@/lib/files/system-error";
import { labelOf, type Runner } from "@/lib/home/runners";
import type { Settings } from "@/lib/home/settings-file";
import type { Settlement } from "@/lib/queue/settle";
import type { WorkRow } from "@/lib/store/work";
import type { Ending } from "./run-process";

export type Outcome = Settlement | "not started";

export const INTERRUPTED: Settlement = {
  state: "interrupted",
  reason: "interrupted",
  cause: {
    en: "Orgate stopped during this run, so it may be partly done. It is not repeated unless someone retries it.",
    zh: "Orgate 在執行途中停止，這項工作可能只完成一部分。除非手動重試，否則不會再次執行。",
  },
};

export function failure(reason: string, cause: Text): Settlement {
  return { state: "failed", reason, cause };
}

export function settlementOf(ending: Ending, runner: Runner, settings: Settings): Settlement {
  // A NUL would end the text in the database.
  const [output, error_output] = [ending.stdout, ending.stderr].map((printed) => printed.replaceAll("\0", "\uFFFD"));
  const traces = { output, error_output: withoutArguments(error_output!, runner), exit_code: ending.code };
  if (ending.stopped === "aborted") return { ...INTERRUPTED, ...traces };
  const fault = faultOf(ending, runner, settings);
  return fault ? { state: "failed", ...fault, ...traces } : { state: "done", ...traces };
}

/** A program that rejects an option often prints it, and its value may be a secret. */
function withoutArguments(printed: string, runner: Runner): string {
  const values =
    runner.kind === "command" ? runner.command.flatMap((word) => /^[\w-]+=(.{6,})/s.exec(word)?.[1] ?? []) : [];
  return values.reduce((text, value) => text.replaceAll(value, "********"), printed);
}

/** Adds what the agent said of its own run through `tasks_complete`, if anything. */
export function withReport(settlement: Settlement, { output, reason, message }: WorkRow): Settlement {
  const told = { ...settlement, output: output ?? settlement.output };
  return told.state === "done" && reason ? { ...told, state: "failed", reason, cause: JSON.parse(message!) } : told;
}

function faultOf(
  { failure, stopped, code, signal }: Ending,
  runner: Runner,
  settings: Settings,
): { reason: string; cause: Text } | undefined {
  const fault = (reason: string, en: string, zh: string): { reason: string; cause: Text } => ({
    reason,
    cause: { en, zh },
  });
  const { run_timeout_seconds: seconds, max_output_bytes: bytes } = settings;
  if (failure) {
    const [program, cause] = [quote(labelOf(runner)), systemCause(failure)];
    return fault(
      "runner_unavailable",
      `The runner ${program} could not be started: ${cause}.`,
      `無法啟動 runner ${program}：${cause}。`,
    );
  }
  if (stopped === "timed_out")
    return fault(
      "timed_out",
      `The run was stopped at its time limit of ${count(seconds, "second")}.`,
      `執行超過 ${seconds} 秒的時限，已被停止。`,
    );
  if (stopped === "output_limit")
    return fault(
      "output_limit",
      `The run was stopped for printing more than ${count(bytes, "byte")}.`,
      `輸出超過 ${bytes} 位元組的上限，已被停止。`,
    );
  if (signal) return fault("killed", `The runner was ended by ${signal}.`, `runner 被 ${signal} 終止。`);
  return code === 0
    ? undefined
    : fault("exit_code", `The runner exited with code ${code}.`, `runner 以代碼 ${code} 結束。`);
}
