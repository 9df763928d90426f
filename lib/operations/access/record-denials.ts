import { showEntity } from "@/lib/grants/grant";
import { appendSecurityEvents, type SecurityRow } from "@/lib/home/audit-log";
import { causeOf } from "@/lib/policy/explain";
import type { Context } from "../operation";
import type { Judgement } from "./judge";
import type { Question } from "./question";

export type Denial = { question: Question; judgement: Judgement };

/** One row each, in one append. A log that cannot be written is reported, and the denials stand. */
export async function recordDenials({ runtime, actor }: Context, denials: readonly Denial[]): Promise<void> {
  if (denials.length === 0) return;
  const rows = denials.map((denial) => rowFor(denial, actor.name));
  await appendSecurityEvents(runtime.dir, rows).catch((error: Error) =>
    console.error(`Denials by the decision API are missing from the audit log. ${error.message}`),
  );
}

function rowFor({ question, judgement: { reason, delegation, verdict } }: Denial, actor: string): SecurityRow {
  const shared = { reason, path_kind: "authzen", actor };
  if (delegation) {
    const { sender, target, policy } = delegation;
    const details = { sender, target, policy, ...shared, message: causeOf(delegation).en };
    return { event_type: "delegation_denied", agent_id: target, severity: "warning", details };
  }
  const { subject, action, resource, context } = question;
  const delegation_id = context?.delegation_id ?? undefined;
  const asked = { action: action.name, resource: showEntity(resource), delegation_id };
  const details = { ...asked, ...shared, message: verdict.text.en };
  const event_type = delegation_id === undefined ? "access_denied" : "grant_denied";
  return { event_type, agent_id: subject.id, severity: "warning", details };
}
