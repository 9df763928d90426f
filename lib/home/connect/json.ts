import { isTable, type Table } from "../toml/parse";
import { settingsRefusals } from "./refusals";

export type Change = { op: "set"; path: readonly string[]; value: unknown } | { op: "delete"; path: readonly string[] };

const newTable = (): Table => Object.create(null) as Table;

export function parseJson(file: string, text: string): Table {
  let value: unknown;
  try {
    // Without prototypes, a key such as __proto__ is data like any other.
    const revive = (_: string, inner: unknown): unknown => (isTable(inner) ? Object.assign(newTable(), inner) : inner);
    value = JSON.parse(text.replace(/^\uFEFF/, "").trimEnd() || "{}", revive);
  } catch (error) {
    // Only the line: the parser's own message quotes the file, secrets included.
    const position = /at position (\d+)/.exec((error as Error).message)?.[1];
    const line = position ? text.slice(0, Number(position)).split("\n").length : undefined;
    throw settingsRefusals.file_not_json({ file, line });
  }
  if (!isTable(value)) throw settingsRefusals.file_not_json({ file });
  return value;
}

/** Keeps the other values and their order, the indentation, the line ends and a BOM. */
export function editJson(file: string, text: string, changes: readonly Change[]): string {
  const document = parseJson(file, text);
  for (const change of changes) {
    const parent = change.path.slice(0, -1).reduce((table, key) => (table[key] ??= newTable()) as Table, document);
    if (change.op === "set") parent[change.path.at(-1)!] = change.value as Table;
    else delete parent[change.path.at(-1)!];
  }
  const bom = /^\uFEFF?/.exec(text)![0];
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const lineEnd = /\r?\n/.exec(text)?.[0] ?? "\n";
  return `${bom}${JSON.stringify(document, null, indent)}\n`.replaceAll("\n", lineEnd);
}
