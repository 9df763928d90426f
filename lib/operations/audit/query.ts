import * as z from "zod";
import { rowFilter, type AuditQuery, type RowFilter } from "@/lib/home/audit-filter";
import { AUDIT_KINDS } from "@/lib/home/audit-row";
import type { Runtime } from "../runtime";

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
  return rowFilter(query, query.q ? [...home.snapshot().agents().values()] : []);
}
