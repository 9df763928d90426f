import Papa from "papaparse";
import * as z from "zod";
import { FORMULA } from "@/lib/core/csv-cells";
import { csvDownload } from "@/lib/core/csv-download";
import { flag, operation, OVERSEERS } from "@/lib/core/operation";
import { requireStarted } from "@/lib/home/never-started";
import { COLUMNS } from "./csv-columns";

export const exportCsv = operation({
  route: "GET /api/org/export",
  summary: "Every agent as a CSV file that imports back unchanged. With `excel` it has a BOM and CRLF line ends",
  roles: OVERSEERS,
  input: z.strictObject({ excel: flag }),
  run({ instance }, { excel }) {
    const snapshot = instance.home.snapshot();
    // Without org.toml every manager would be exported as empty, and importing that would flatten the org.
    snapshot.requireOrg();
    if (snapshot.ids().length > 0) requireStarted(snapshot);
    const rows = [...snapshot.agents({ fresh: true }).values()].map((agent) => COLUMNS.map((column) => agent[column]));
    const newline = excel ? "\r\n" : "\n";
    const quotes = (cell: string): boolean => /[;\t]/.test(cell);
    const table = Papa.unparse([COLUMNS, ...rows], { newline, quotes, escapeFormulae: FORMULA });
    return csvDownload("org.csv", `${excel ? Papa.BYTE_ORDER_MARK : ""}${table}${newline}`);
  },
});
