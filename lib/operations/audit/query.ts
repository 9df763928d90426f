import * as z from "zod";
import { AUDIT_KINDS } from "@/lib/home/audit-row";

const moment = z
  .union([z.iso.datetime({ offset: true }), z.iso.date()], "Expected an ISO 8601 date, or a time with a zone")
  .transform(Date.parse);

/** The filters that the list and the export share. */
export const auditQuery = z.strictObject({
  q: z.string().max(200).optional(),
  agent: z.string().trim().max(200).optional(),
  kind: z.enum(AUDIT_KINDS).optional(),
  reason: z.string().trim().max(200).optional(),
  since: moment.optional(),
  until: moment.optional(),
});
