import * as z from "zod";
import { rowFilter, type AuditQuery, type RowFilter } from "@/lib/audit/filter";
import { AUDIT_KINDS } from "@/lib/audit/event-table";
import { defineRefusals } from "@/lib/common/refusal";
import type { Instance } from "@/lib/core/instance";
import { parseInstant } from "@/lib/grants/instant";

const refusals = defineRefusals({
  empty_period: () => ({
    status: 422,
    en: "The period ends before it starts. Change one of the two times.",
    zh: "結束時間早於開始時間，請修改其中之一。",
  }),
});

const FORM = "Expected an ISO 8601 date, or a time with a zone (in a query, + is written %2B)";

/** Milliseconds since the epoch. A date alone stands for `timeOfDay` on it, in UTC. */
function moment(timeOfDay: string): z.ZodType<number, string> {
  return z
    .string()
    .transform((text) => parseInstant(/^\d{4}-\d\d-\d\d$/.test(text) ? `${text}T${timeOfDay}Z` : text))
    .transform((parsed) => ("iso" in parsed ? Date.parse(parsed.iso) : NaN))
    .pipe(z.number(FORM));
}

/** The filters that the list and the export share. */
export const auditQuery = z.strictObject({
  q: z.string().max(200).optional(),
  agent: z.string().trim().max(200).optional(),
  kind: z.enum(AUDIT_KINDS).optional(),
  reason: z.string().trim().max(200).optional(),
  since: moment("00:00").optional(),
  // "Until the 5th" takes in the 5th.
  until: moment("23:59:59.999").optional(),
});

export function filterFor({ home }: Instance, query: AuditQuery): RowFilter {
  if ((query.since ?? -Infinity) > (query.until ?? Infinity)) throw refusals.empty_period();
  return rowFilter(query, query.q ? [...home.snapshot().agents().values()] : []);
}
