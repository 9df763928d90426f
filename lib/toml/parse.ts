import { parse, TomlError, type TomlTable } from "smol-toml";
import { fileRefusals } from "@/lib/files/refusals";

export type Table = TomlTable;

const WORTH_REMEMBERING = 32 * 1024;
// A save meets a large org.toml several times: as it was, as it will be, and once more on disk.
// Only the very same text is answered from here, so the answer cannot differ from a fresh parse.
let recent: { text: string; table: Table }[] = [];

/** The result may be shared, so treat it as read-only. */
export function parseToml(file: string, text: string): Table {
  if (text.length < WORTH_REMEMBERING) return parseAfresh(file, text);
  const entry = recent.find((parsed) => parsed.text === text) ?? { text, table: parseAfresh(file, text) };
  recent = [entry, ...recent.filter((parsed) => parsed !== entry)].slice(0, 3);
  return entry.table;
}

function parseAfresh(file: string, text: string): Table {
  try {
    return parse(text, { integersAsBigInt: "asNeeded" });
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    throw fileRefusals.file_syntax({ file, line: error.line, column: error.column, cause: causeOf(error, text) });
  }
}

/** What editors and chat programs put in, and the eye cannot tell from the right character. */
const LOOKALIKES: [atFault: RegExp, cause: string][] = [
  [/^[^\S \t\r\n]|^\u200B/, "there is a no-break, full-width or invisible space; type a plain one"],
  [/^[“”‘’＂「」]/, "there is a curly or full-width quote; type a straight one"],
  [/^[＝，［］]/, "there is a full-width sign; type the plain one"],
];

/** Never quotes the file, which may hold secrets. */
function causeOf({ message, line, column }: TomlError, text: string): string {
  if (/\r(?!\n)/.test(text)) return "a line ends with a lone CR; save the file with LF or CRLF";
  const atFault = text
    .split("\n", line)
    .at(-1)!
    .slice(column - 1);
  const lookalike = LOOKALIKES.find(([pattern]) => pattern.test(atFault));
  if (lookalike) return lookalike[1];
  const stated = message.split("\n", 1)[0]!.replace("Invalid TOML document: ", "");
  return stated.includes("not allowed in strings")
    ? "a closing quote is missing, or a control character is in a string"
    : stated;
}

export function isTable(value: unknown): value is Table {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof Date);
}

export function valueAt(table: Table, path: readonly string[]): unknown {
  return path.reduce<unknown>((value, key) => (isTable(value) ? value[key] : undefined), table);
}
