import { parse, TomlError, type TomlTable } from "smol-toml";
import { fileRefusals } from "../refusals";

export type Table = TomlTable;

const WORTH_REMEMBERING = 32 * 1024;
// A save meets a large org.toml several times: as it was, as it will be, and once more on disk.
let recent: { text: string; table: Table }[] = [];

/** The result may be shared, so treat it as read-only. */
export function parseToml(file: string, text: string): Table {
  if (text.length < WORTH_REMEMBERING) return parseAfresh(file, text);
  const entry = recent.find((known) => known.text === text) ?? { text, table: parseAfresh(file, text) };
  recent = [entry, ...recent.filter((known) => known !== entry)].slice(0, 3);
  return entry.table;
}

function parseAfresh(file: string, text: string): Table {
  try {
    return parse(text, { integersAsBigInt: "asNeeded" });
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    // Only the first line: the rest quotes the file, secrets included.
    const stated = error.message.split("\n", 1)[0]!.replace("Invalid TOML document: ", "");
    const cause = stated.includes("not allowed in strings")
      ? "a closing quote is missing, or a control character is in a string"
      : stated;
    throw fileRefusals.file_syntax({ file, line: error.line, column: error.column, cause });
  }
}

export function isTable(value: unknown): value is Table {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof Date);
}

export function valueAt(table: Table, path: readonly string[]): unknown {
  return path.reduce<unknown>((value, key) => (isTable(value) ? value[key] : undefined), table);
}
