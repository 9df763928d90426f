import { parse, TomlError, type TomlTable } from "smol-toml";
import { fileRefusals } from "../refusals";

export type Table = TomlTable;

export function parseToml(file: string, text: string): Table {
  try {
    return parse(text, { integersAsBigInt: "asNeeded" });
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    // Only the first line: the rest quotes the file, secrets included.
    const cause = error.message.split("\n", 1)[0]!.replace("Invalid TOML document: ", "");
    throw fileRefusals.file_syntax({ file, line: error.line, column: error.column, cause });
  }
}

export function isTable(value: unknown): value is Table {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof Date);
}

export function valueAt(table: Table, path: readonly string[]): unknown {
  return path.reduce<unknown>((value, key) => (isTable(value) ? value[key] : undefined), table);
}
