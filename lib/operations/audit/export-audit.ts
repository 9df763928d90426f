import { Readable } from "node:stream";
import Papa from "papaparse";
import { AuditReader } from "@/lib/audit/reader";
import type { AuditRow } from "@/lib/audit/row";
import { FORMULA } from "@/lib/core/csv-cells";
import { csvDownload } from "@/lib/core/csv-download";
import { operation, OVERSEERS } from "@/lib/core/operation";
import { auditQuery, filterFor } from "./query";

const COLUMNS = ["time", "kind", "event", "who", "target", "reason", "details"];
const ROWS_AT_ONCE = 500;

export const exportAudit = operation({
  route: "GET /api/audit/export",
  summary: "Every matching row of the audit logs, as CSV",
  roles: OVERSEERS,
  input: auditQuery,
  run({ instance }, query) {
    const csv = Readable.from(csvOf(new AuditReader(instance.dir, filterFor(instance, query))), { objectMode: false });
    return csvDownload(`audit-${new Date().toISOString().slice(0, 10)}.csv`, Readable.toWeb(csv) as ReadableStream);
  },
});

async function* csvOf(reader: AuditReader): AsyncGenerator<string> {
  const lines = (rows: string[][]): string => `${Papa.unparse(rows, { escapeFormulae: FORMULA })}\r\n`;
  // Without the mark, Excel reads Chinese in the system's own encoding.
  yield Papa.BYTE_ORDER_MARK + lines([COLUMNS]);
  const rows: string[][] = [];
  for await (const { row } of reader.strides()) {
    if (row && rows.push(cellsOf(row)) === ROWS_AT_ONCE) yield lines(rows.splice(0));
  }
  if (rows.length > 0) yield lines(rows);
}

function cellsOf({ time, kind, event, who, targets, reason, details }: AuditRow): string[] {
  const rest = Object.keys(details).length > 0 ? JSON.stringify(details) : "";
  return [new Date(time).toISOString(), kind, event, who, targets.join(" "), reason, rest];
}
