import type { Context, Via } from "@/lib/core/operation";
import { FILES } from "@/lib/files/paths";
import { EVENTS, type DetailsOf, type EventIn, type Severity } from "./event-table";
import { append, reportMissing } from "./log";

type WithDetails<Details> = [keyof Details] extends [never] ? { details?: never } : { details: Details };

export type AuditEvent = {
  [Type in EventIn<"security">]: { type: Type } & WithDetails<DetailsOf<Type>>;
}[EventIn<"security">] & {
  /** The agent that the event is about. */
  agent?: string;
  /** For an event about several agents, so that it is found under each. */
  touched?: readonly string[];
  /** Only where it is not the table's. */
  severity?: Severity;
};

/** So many of the longest ids fit in a line that is read, and in one cell of a spreadsheet. */
const AGENTS_IN_A_ROW = 500;

/** Logs something that has already happened, so a log that cannot be written is reported and does not undo it. */
export function auditEvent(
  { instance, actor, via }: Pick<Context, "instance" | "actor" | "via">,
  event: AuditEvent,
): Promise<void> {
  return writeEvents(instance.dir, [event], { actor: actor.name, via }).catch(reportMissing(event.type));
}

/** Appends to security_audit.jsonl, or throws. `by` says who acted or asked, if anybody did. */
export function writeEvents(
  dir: string,
  events: readonly AuditEvent[],
  by: { actor?: string; via?: Via } = {},
): Promise<void> {
  const rows = events.flatMap(({ type, agent = "", touched, severity = EVENTS[type].severity, details }) =>
    (touched ? inParts(touched) : [{}]).map((part) => ({
      event_type: type,
      agent_id: agent,
      severity,
      details: by.via ? { ...by, ...details, ...part } : { ...details, ...part, ...by },
    })),
  );
  return append(dir, FILES.securityAudit, rows);
}

function inParts(touched: readonly string[]): { touched: readonly string[]; part?: string }[] {
  const length = Math.ceil(touched.length / AGENTS_IN_A_ROW);
  if (length <= 1) return [{ touched }];
  return Array.from({ length }, (_, index) => ({
    touched: touched.slice(index * AGENTS_IN_A_ROW, (index + 1) * AGENTS_IN_A_ROW),
    part: `${index + 1}/${length}`,
  }));
}
