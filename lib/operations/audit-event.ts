import { appendSecurityEvents, type SecurityRow } from "@/lib/home/audit-log";
import type { Context } from "./operation";

export type AuditEvent = { type: string; agent?: string; severity?: SecurityRow["severity"]; details?: object };

/** Logs something that has already happened, so a log that cannot be written is reported and does not undo it. */
export async function auditEvent(
  { runtime, actor, via }: Pick<Context, "runtime" | "actor" | "via">,
  event: AuditEvent,
): Promise<void> {
  const { type, agent = "", severity = "info", details } = event;
  const row = { event_type: type, agent_id: agent, severity, details: { actor: actor.name, via, ...details } };
  await appendSecurityEvents(runtime.dir, [row]).catch((error: Error) =>
    console.error(`The ${type} event is missing from the audit log. ${error.message}`),
  );
}
