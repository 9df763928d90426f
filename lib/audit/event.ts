import type { Context } from "@/lib/core/operation";
import { appendSecurityEvents, type SecurityRow } from "./log";

export type AuditEvent = {
  type: string;
  agent?: string;
  /** For an event about several agents, so that it is found under each. */
  touched?: readonly string[];
  severity?: SecurityRow["severity"];
  details?: object;
};

/** So many of the longest ids fit in a line that is read, and in one cell of a spreadsheet. */
const AGENTS_IN_A_ROW = 500;

/** Logs something that has already happened, so a log that cannot be written is reported and does not undo it. */
export async function auditEvent(
  { instance, actor, via }: Pick<Context, "instance" | "actor" | "via">,
  event: AuditEvent,
): Promise<void> {
  const { type, agent = "", touched, severity = "info", details } = event;
  const rows = (touched ? inParts(touched) : [{}]).map((part) => ({
    event_type: type,
    agent_id: agent,
    severity,
    details: { actor: actor.name, via, ...details, ...part },
  }));
  await appendSecurityEvents(instance.dir, rows).catch((error: Error) =>
    console.error(`The ${type} event is missing from the audit log. ${error.message}`),
  );
}

function inParts(touched: readonly string[]): { touched: readonly string[]; part?: string }[] {
  const length = Math.ceil(touched.length / AGENTS_IN_A_ROW);
  if (length <= 1) return [{ touched }];
  return Array.from({ length }, (_, index) => ({
    touched: touched.slice(index * AGENTS_IN_A_ROW, (index + 1) * AGENTS_IN_A_ROW),
    part: `${index + 1}/${length}`,
  }));
}
