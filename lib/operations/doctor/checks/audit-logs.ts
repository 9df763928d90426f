import { findLosses } from "@/lib/audit/losses";
import type { Check } from "@/lib/core/finding";
import { lossText } from "@/lib/operations/audit/losses";

const advice = {
  en: "Put the rows back from a backup. If they were meant to go, run orgate audit accept-loss.",
  zh: "請從備份放回這些紀錄。若本來就要刪除，請執行 orgate audit accept-loss。",
};

/** Only what is quick to see. A row that was changed in the middle of a file takes `orgate audit verify`. */
export const checkAuditLogs: Check = ({ dir }) =>
  findLosses(dir).map((loss) => ({
    code: "audit_rows_gone",
    severity: "warning",
    agents: [],
    text: lossText(loss),
    advice,
  }));
