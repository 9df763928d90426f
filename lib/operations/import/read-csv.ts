import Papa from "papaparse";
import { LIMITS } from "@/lib/common/limits";
import { valueOf, withPlainLineEnds } from "@/lib/core/csv-cells";
import { nameKey } from "@/lib/policy/names";
import { columnsOf, type Column } from "./csv-columns";
import { decode } from "./decode";
import { importRefusals } from "./refusals";

const DELIMITERS = [",", ";", "\t", "|"];
const HEADER_WITHIN = { rows: 30, characters: 64 * 1024 };

export type CsvRow = {
  /** Where the row starts in the file, from 1. */
  line: number;
  /** As written. A column that the file lacks is absent, and one that this row stops short of is null. */
  cells: Partial<Record<Column, string | null>>;
  hasExtraCells: boolean;
};
type Line = { line: number; cells: string[]; malformed: boolean };
type Header = Line & { delimiter: string; columns: (Column | undefined)[] };

/** The rows of a CSV file as spreadsheets save it, and the headers of the columns that mean nothing here. */
export function readCsv(bytes: Uint8Array): { rows: CsvRow[]; ignored: string[] } {
  const text = withPlainLineEnds(decode(bytes, importRefusals.csv_encoding));
  const header = findHeader(text);
  const headers = header.cells.map(valueOf);
  const positions = header.columns.flatMap((column, at) => (column ? [[column, at] as const] : []));
  const repeatsHeader = (cells: string[]): boolean =>
    positions.every(([, at]) => nameKey(cells[at] ?? "") === nameKey(header.cells[at]!));
  // A row-number column has no header either, but it comes first.
  const firstNamed = headers.findIndex(Boolean);

  const rows: CsvRow[] = [];
  eachLine(text, header.delimiter, ({ line, cells, malformed }) => {
    if (malformed) throw importRefusals.csv_quotes({ line });
    if (line <= header.line || repeatsHeader(cells)) return;
    if (rows.length === LIMITS.agents) throw importRefusals.csv_too_many_rows();
    const hasExtraCells = cells.some((cell, at) => at > firstNamed && !headers[at] && cell.trim() !== "");
    rows.push({
      line,
      hasExtraCells,
      cells: Object.fromEntries(positions.map(([column, at]) => [column, cells[at] ?? null])),
    });
  });
  const ignored = headers.filter((name, at) => name && !header.columns[at]);
  // Rows that lost their line breaks would pass for a long header, and the import for a success.
  if (ignored.length > 0 && !text.includes("\n")) throw importRefusals.csv_one_line();
  return { rows, ignored };
}

/** The header settles the delimiter too: a title row above it would mislead a guess from the lines' shapes. */
function findHeader(text: string): Header {
  const candidates: Header[] = [];
  for (const delimiter of DELIMITERS) {
    let rows = 0;
    eachLine(text.slice(0, HEADER_WITHIN.characters), delimiter, (line) => {
      const columns = rows++ < HEADER_WITHIN.rows ? columnsOf(line.cells) : [];
      if (columns.some(Boolean)) candidates.push({ ...line, delimiter, columns });
    });
  }
  const recognized = ({ columns }: Header): number => new Set(columns.filter(Boolean)).size;
  candidates.sort((a, b) => recognized(b) - recognized(a) || a.line - b.line);
  const [best] = candidates;
  if (!best) throw importRefusals.csv_no_header();
  // One with an id but fewer columns may be a title, such as "ID,HR-7". Reading on from it would import the real header.
  const header = candidates.find(
    (candidate) => recognized(candidate) === recognized(best) && candidate.columns.includes("id"),
  );
  if (!header) throw importRefusals.csv_no_id_column({ line: best.line });
  for (const column of header.columns.filter((meaning) => meaning !== undefined)) {
    const headers = header.cells.filter((_, at) => header.columns[at] === column).map(valueOf);
    if (headers.length > 1)
      throw importRefusals.csv_repeated_column({ line: header.line, column, headers: headers.slice(0, 2) });
  }
  return header;
}

/** Visits each row that is not blank. A quoted cell may span lines, so lines are counted in the text. */
function eachLine(text: string, delimiter: string, visit: (line: Line) => void): void {
  let [line, offset] = [1, 0];
  Papa.parse<string[]>(text, {
    delimiter,
    newline: "\n",
    // The fast mode splits the whole text first, before any limit can stop it.
    fastMode: false,
    step({ data: cells, errors, meta }) {
      if (cells.some((cell) => cell.trim())) visit({ line, cells, malformed: errors.length > 0 });
      for (; offset < meta.cursor; offset++) if (text[offset] === "\n") line++;
    },
  });
}
