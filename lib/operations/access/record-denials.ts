import { denialRow, logAsked } from "@/lib/audit/hand-overs";
import type { SecurityRow } from "@/lib/audit/log";
import type { Context } from "@/lib/core/operation";
import { showEntity } from "@/lib/grants/grant";
import type { Verdict } from "@/lib/grants/verdict";
import type { Question } from "./question";

const PATH = "authzen";

export type Denial = { question: Question; verdict: Verdict };

export async function recordDenials(context: Context, denials: readonly Denial[]): Promise<void> {
  if (denials.length > 0) await logAsked(context, denials.map(rowFor));
}

function rowFor({ question, verdict: { reason, text, handOver } }: Denial): SecurityRow {
  if (handOver) return denialRow({ ...handOver, path: PATH, cause: text });
  const { subject, action, resource, context } = question;
  const delegation_id = context?.delegation_id ?? undefined;
  const asked = { action: action.name, resource: showEntity(resource), delegation_id };
  return {
    event_type: delegation_id === undefined ? "access_denied" : "grant_denied",
    agent_id: subject.id,
    severity: "warning",
    details: { ...asked, reason, path_kind: PATH, message: text.en },
  };
}
