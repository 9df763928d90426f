import { setImmediate as breathe } from "node:timers/promises";
import * as z from "zod";
import { groupBy } from "@/lib/common/collections";
import type { Text } from "@/lib/common/text";
import { SEVERITIES, type Check, type Finding, type Repair, type Severity } from "@/lib/core/finding";
import type { Instance } from "@/lib/core/instance";
import { operation, OVERSEERS } from "@/lib/core/operation";
import { asRefusal } from "@/lib/core/refusals";
import type { Snapshot } from "@/lib/home/snapshot";
import { checkAuditLogs } from "./checks/audit-logs";
import { checkConfig } from "./checks/config";
import { checkFiles } from "./checks/files";
import { checkGuards } from "./checks/guard";
import { checkBrokenGuardrails } from "./checks/guardrails";
import { checkLosses } from "./checks/losses";
import { checkMirrors, MIRROR_REPAIRS } from "./checks/mirrors";
import { checkNames } from "./checks/names";
import { checkPolicies } from "./checks/policies";
import { checkReportingLines } from "./checks/reporting-lines";
import { checkWork } from "./checks/work";

export type WordedRepair = Omit<Repair, "label" | "warning"> & { label: string; warning?: string };
export type WordedFinding = Pick<Finding, "code" | "severity" | "agents"> & {
  message: string;
  /** What to do about it, in words. */
  fix: string;
  /** The calls that would do it. Empty where none is safe, and for those who may not make them. */
  repairs: WordedRepair[];
};

export type Diagnosis = {
  /** The gravest first, and those of one code together. */
  findings: WordedFinding[];
  /** These count every finding, whatever `per_code` left out. A group's `repairs` mend all of it at once. */
  groups: { code: string; severity: Severity; count: number; repairs: WordedRepair[] }[];
  totals: Record<Severity, number>;
};

const CHECKS: [Check, subject: Text][] = [
  [checkLosses, { en: "Files that vanished", zh: "消失的檔案" }],
  [checkConfig, { en: "The policy and pairs", zh: "政策與配對" }],
  [checkFiles, { en: "The employees' files", zh: "AI 員工的檔案" }],
  [checkReportingLines, { en: "Reporting lines", zh: "主管關係" }],
  [checkMirrors, { en: "Drift", zh: "副本是否一致" }],
  [checkNames, { en: "Names", zh: "名稱" }],
  [checkBrokenGuardrails, { en: "Guardrails", zh: "護欄" }],
  [checkPolicies, { en: "Cedar policies", zh: "權限政策" }],
  [checkGuards, { en: "File guards", zh: "檔案防護" }],
  [checkWork, { en: "Queued and scheduled work", zh: "佇列與排程中的工作" }],
  [checkAuditLogs, { en: "The audit logs", zh: "審計紀錄" }],
];

export const runDoctor = operation({
  route: "GET /api/doctor",
  summary: "Everything that is wrong with the home, and how to mend it",
  roles: OVERSEERS,
  input: z.strictObject({ per_code: z.coerce.number().int().min(0).optional() }),
  async run({ instance, actor, t }, { per_code }): Promise<Diagnosis> {
    const snapshot = instance.home.snapshot();
    const results: Finding[][] = [];
    for (const [check, subject] of CHECKS) {
      results.push(await runCheck(check, subject, instance, snapshot));
      // Several checks visit every agent, and decisions must not wait for all of them.
      await breathe();
    }
    const found = results.flat().sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
    const groups = [...groupBy(found, ({ severity, code }) => `${severity} ${code}`).values()];

    const word = ({ label, warning, ...request }: Repair): WordedRepair => ({
      ...request,
      label: t(label),
      ...(warning && { warning: t(warning) }),
    });
    const offer = (repairs: (Repair | undefined)[] = []): WordedRepair[] =>
      actor.role === "admin" ? repairs.flatMap((repair) => (repair ? word(repair) : [])) : [];
    const total = (severity: Severity): number => found.filter((finding) => finding.severity === severity).length;
    return {
      findings: groups
        .flatMap((group) => group.slice(0, per_code))
        .map(({ code, severity, agents, text, advice, repair, alternative }) => {
          return { code, severity, agents, message: t(text), fix: t(advice), repairs: offer([repair, alternative]) };
        }),
      groups: groups.map(({ 0: first, length: count }) => {
        const { code, severity, forAll } = first!;
        return { code, severity, count, repairs: count > 1 ? offer(forAll ?? MIRROR_REPAIRS.get(code)) : [] };
      }),
      totals: { error: total("error"), warning: total("warning"), info: total("info") },
    };
  },
});

/** Doctor is needed most when something is broken, so one check that cannot run must not stop the rest. */
async function runCheck(check: Check, subject: Text, instance: Instance, snapshot: Snapshot): Promise<Finding[]> {
  try {
    return await check(instance, snapshot);
  } catch (error) {
    const refusal = asRefusal(error);
    if (!refusal) throw error;
    const { text: cause, details } = refusal;
    if ((details as { damaged?: true } | undefined)?.damaged) return [damagedDatabase(cause)];
    const text = { en: `${subject.en} could not be checked. ${cause.en}`, zh: `無法檢查${subject.zh}。${cause.zh}` };
    const advice = { en: "Remove the cause and check again.", zh: "請排除原因後再檢查一次。" };
    return [{ code: "not_checked", severity: "warning", agents: [], text, advice }];
  }
}

function damagedDatabase(text: Text): Finding {
  const advice = {
    en: "Restore the home from a backup. Without one, move orgate/orgate.db* away, and create the accounts and tokens again.",
    zh: "請從備份還原整個資料夾。若沒有備份，請移走 orgate/orgate.db*，再重新建立帳號與權杖。",
  };
  return { code: "database_damaged", severity: "error", agents: [], text, advice };
}
