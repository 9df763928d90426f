/** Replaces the characters from `start` up to `end`. */
export type Splice = { start: number; end: number; text: string };
export type Range = readonly [number, number];

export function insertAt(position: number, text: string): Splice {
  return { start: position, end: position, text };
}

export function applySplices(text: string, splices: readonly Splice[]): string {
  let result = "";
  let copied = 0;
  for (const splice of splices.toSorted((a, b) => a.start - b.start)) {
    result += text.slice(copied, Math.max(copied, splice.start)) + splice.text;
    copied = Math.max(copied, splice.end);
  }
  return result + text.slice(copied);
}

export function lineStart(text: string, position: number): number {
  return position === 0 ? 0 : text.lastIndexOf("\n", position - 1) + 1;
}

/** Just past the line's end, or the end of the text. */
export function nextLine(text: string, position: number): number {
  return text.indexOf("\n", position) + 1 || text.length;
}

/** The indentation before a position, or null if something else precedes it on its line. */
export function indentBefore(text: string, position: number): string | null {
  const before = text.slice(lineStart(text, position), position);
  return before.trim() === "" ? before : null;
}

/** Removes a stretch, and its line too if nothing else is on it. A comment beside it stays. */
export function cut(text: string, [start, end]: Range): Splice {
  const rest = text.slice(end, nextLine(text, end));
  if (indentBefore(text, start) !== null && rest.trim() === "") {
    return { start: lineStart(text, start), end: end + rest.length, text: "" };
  }
  return { start, end: end + /^[ \t]*/.exec(rest)![0].length, text: "" };
}
