import type { AuditEvent } from "@/lib/audit/event";
import { denialEvent, logAsked } from "@/lib/audit/hand-overs";
import type { Context } from "@/lib/core/operation";
import { showEntity } from "@/lib/grants/grant";
import type { Verdict } from "@/lib/grants/verdict";
import type { Question } from "./question";

const PATH = "authzen";

export type Denial = { question: Question; verdict: Verdict };

export function recordDenials(context: Context, denials: readonly Denial[]): Promise<void> {
  return logAsked(context, denials.map(eventFor));
}

function eventFor({ question, verdict: { reason, text, handOver } }: Denial): AuditEvent {
  if (handOver) return denialEvent({ ...handOver, path: PATH, cause: text });
  const { subject, action, resource, context } = question;
  const delegation_id = context?.delegation_id ?? undefined;
  const asked = { action: action.name, resource: showEntity(resource), delegation_id };
  const details = { ...asked, reason, path_kind: PATH, message: text.en };
  return { type: delegation_id === undefined ? "access_denied" : "grant_denied", agent: subject.id, details };
}
