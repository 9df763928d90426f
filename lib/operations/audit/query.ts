import * as z from "zod";
import { defineRefusals } from "@/lib/common/refusal";
import { rowFilter, type AuditQuery, type RowFilter } from "@/lib/home/audit-filter";
import { AUDIT_KINDS } from "@/lib/home/audit-row";
import type { Runtime } from "../runtime";

const refusals = defineRefusals({
  empty_period: () => ({
    status: 422,
    en: "The period ends before it starts. Change one of the two times.",
    zh: "結束時間早於開始時間，請修改其中之一。",
  }),
});

const moment = z.union(
  [z.iso.datetime({ offset: true }), z.iso.date()],
  "Expected an ISO 8601 date, or a time with a zone",
);

/** "Until the 5th" takes in the 5th. */
function lastMomentOf(text: string): number {
  return Date.parse(text.includes("T") ? text : `${text}T23:59:59.999Z`);
}

/** The filters that the list and the export share. */
export const auditQuery = z.strictObject({
  q: z.string().max(200).optional(),
  agent: z.string().trim().max(200).optional(),
  kind: z.enum(AUDIT_KINDS).optional(),
  reason: z.string().trim().max(200).optional(),
  since: moment.transform(Date.parse).optional(),
  until: moment.transform(lastMomentOf).optional(),
});

export function filterFor({ home }: Runtime, query: AuditQuery): RowFilter {
  if ((query.since ?? -Infinity) > (query.until ?? Infinity)) throw refusals.empty_period();
  return rowFilter(query, query.q ? [...home.snapshot().agents().values()] : []);
}
