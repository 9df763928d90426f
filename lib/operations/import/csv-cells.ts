/** What a spreadsheet would run. Leading apostrophes count too, so that adding one can always be reversed. */
export const FORMULA = /^'*(?:[\t\r\n]|\s*[=+\-@＝＋－＠])/;

/** Takes off the apostrophe that an export puts before a formula. */
export function unescapeFormula(cell: string): string {
  return cell.startsWith("'") && FORMULA.test(cell) ? cell.slice(1) : cell;
}

/** A cell without its padding. After a space a quotation mark is not special to CSV, but its writer meant it to be. */
export function valueOf(cell: string): string {
  const quoted = /^\s+"(.*)"\s*$/s.exec(cell)?.[1]?.replaceAll('""', '"');
  return unescapeFormula((quoted ?? cell).trim()).trim();
}

export function withPlainLineEnds(text: string): string {
  return text.replaceAll(/\r\n?/g, "\n");
}

/** Whether a cell is what an export writes for a value, which is then left alone however odd it is. */
export function isExportOf(cell: string, value: string): boolean {
  return unescapeFormula(cell) === withPlainLineEnds(value);
}
