import { cut, indentBefore, insertAt, lineStart, type Range, type Splice } from "./splice";

/** An array or an inline table: comma-separated items between two brackets. */
export type Sequence = { range: Range; items: readonly Range[] };

function commaAfter(text: string, [, end]: Range): number | null {
  const gap = /(?:\s|#[^\n]*\n)*,/y;
  gap.lastIndex = end;
  return gap.test(text) ? gap.lastIndex - 1 : null;
}

export function removeItems(text: string, { items }: Sequence, isRemoved: (index: number) => boolean): Splice[] {
  const splices: Splice[] = [];
  const lastRemaining = items.findLastIndex((_, index) => !isRemoved(index));
  const endsWithComma = items.length > 0 && commaAfter(text, items.at(-1)!) !== null;
  items.forEach((item, index) => {
    const comma = commaAfter(text, item);
    if (isRemoved(index)) {
      const commaIsAdjacent = comma !== null && /^[ \t]*$/.test(text.slice(item[1], comma));
      splices.push(cut(text, [item[0], commaIsAdjacent ? comma + 1 : item[1]]));
      if (comma !== null && !commaIsAdjacent) splices.push({ start: comma, end: comma + 1, text: "" });
    } else if (index === lastRemaining && comma !== null && !endsWithComma) {
      const next = items[index + 1]![0];
      splices.push({ start: comma, end: /^, *$/.test(text.slice(comma, next)) ? next : comma + 1, text: "" });
    }
  });
  return splices;
}

/** Adds items at the end, a line each if the closing bracket has its own line. */
export function appendItems(text: string, { range, items }: Sequence, added: string[], lineEnd: string): Splice[] {
  const last = items.at(-1);
  const close = range[1] - 1;
  if (indentBefore(text, close) === null) {
    return [last ? insertAt(last[1], `, ${added.join(", ")}`) : insertAt(range[0] + 1, added.join(", "))];
  }
  const indent = (last && indentBefore(text, last[0])) ?? "  ";
  const lines = insertAt(lineStart(text, close), added.map((item) => `${indent}${item},${lineEnd}`).join(""));
  return last && commaAfter(text, last) === null ? [insertAt(last[1], ","), lines] : [lines];
}
