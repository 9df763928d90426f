import widthOf from "fast-string-width";

/** Users' text must not be able to move the cursor or recolour the terminal. */
export function printable(text: string): string {
  return text.replaceAll(/\p{Cc}/gu, (control) => `\\x${control.charCodeAt(0).toString(16).padStart(2, "0")}`);
}

export function printJson(value: unknown): void {
  console.log(JSON.stringify(value, null, 2));
}

/** Rows in aligned columns; the first is the heading. */
export function printTable(rows: readonly (readonly string[])[]): void {
  const cells = rows.map((row) => row.map(printable));
  const widths = cells[0]!.map((_, at) => cells.reduce((widest, row) => Math.max(widest, widthOf(row[at]!)), 0));
  const pad = (cell: string, at: number): string => cell + " ".repeat(widths[at]! - widthOf(cell));
  console.log(cells.map((row) => row.map(pad).join("  ").trimEnd()).join("\n"));
}
