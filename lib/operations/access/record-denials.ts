import { showEntity } from "@/lib/grants/grant";
import type { SecurityRow } from "@/lib/home/audit-log";
import { causeOf } from "@/lib/policy/explain";
import type { Context } from "../operation";
import { denialRow, logAsked } from "../work/audit";
import type { Judgement } from "./judge";
import type { Question } from "./question";

const PATH = "authzen";

export type Denial = { question: Question; judgement: Judgement };

export async function recordDenials(context: Context, denials: readonly Denial[]): Promise<void> {
  if (denials.length > 0) await logAsked(context, denials.map(rowFor));
}

function rowFor({ question, judgement: { reason, delegation, verdict } }: Denial): SecurityRow {
  if (delegation) return denialRow({ ...delegation, path: PATH, cause: causeOf(delegation) });
  const { subject, action, resource, context } = question;
  const delegation_id = context?.delegation_id ?? undefined;
  const asked = { action: action.name, resource: showEntity(resource), delegation_id };
  return {
    event_type: delegation_id === undefined ? "access_denied" : "grant_denied",
    agent_id: subject.id,
    severity: "warning",
    details: { ...asked, reason, path_kind: PATH, message: verdict.text.en },
  };
}
