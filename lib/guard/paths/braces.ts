const MOST_ALTERNATIVES = 4096;

/** `a{b,c}` becomes `ab` and `ac`. `signs` are the three characters that open, separate and close. */
export function expandBraces(word: string, signs: string): string[] {
  const [open, separator, close] = [...signs] as [string, string, string];
  const pending = [word];
  const expanded = new Set<string>();
  let made = 0;
  for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
    const start = next.lastIndexOf(open);
    const end = start < 0 ? -1 : next.indexOf(close, start);
    if (end < 0) {
      expanded.add(next);
      continue;
    }
    for (const choice of next
      .slice(start + 1, end)
      .split(separator)
      .reverse()) {
      if (++made > MOST_ALTERNATIVES) throw new Error("its braces expand to too many words");
      pending.push(next.slice(0, start) + choice + next.slice(end + 1));
    }
  }
  return [...expanded];
}
