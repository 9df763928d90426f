/** What a spreadsheet would run. Leading apostrophes count too, so that adding one can always be reversed. */
export const FORMULA = /^'*(?:[\t\r\n]|\s*[=+\-@＝＋－＠])/;

/** Takes off the apostrophe that an export puts before a formula. */
export function unescapeFormula(cell: string): string {
  return cell.startsWith("'") && FORMULA.test(cell) ? cell.slice(1) : cell;
}

/** A cell on one line, without its padding. */
export function valueOf(cell: string): string {
  // After a space a quotation mark is not special to CSV, but its writer meant it to be.
  const quoted = /^\s+"(.*)"\s*$/s.exec(cell)?.[1]?.replaceAll('""', '"');
  const lines = unescapeFormula((quoted ?? cell).trim()).split(/[\n\t]/);
  return lines.flatMap((line) => line.trim() || []).join(" ");
}

/** What people write in a cell to say that it is empty on purpose. */
export function saysNone(value: string): boolean {
  return /^(?:[-–—－]*|n\/a|none|無|无)$/i.test(value);
}

/** What a spreadsheet saves for a formula that failed, such as a lookup. */
export function isFormulaError(value: string): boolean {
  return /^#(?:N\/A|NAME\?|(?:REF|VALUE|DIV\/0|NUM|NULL|SPILL|ERROR)!)$/.test(value);
}

export function withPlainLineEnds(text: string): string {
  return text.replaceAll(/\r\n?/g, "\n");
}

/** Whether a cell is what an export writes for a value, which is then left alone however odd it is. */
export function isExportOf(cell: string, value: string): boolean {
  return unescapeFormula(cell) === withPlainLineEnds(value);
}
