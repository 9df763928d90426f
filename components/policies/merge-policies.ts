import { diff3Merge } from "node-diff3";

/** A comment on a line of its own, or one whole policy with the rest of its last line. */
const STATEMENT = /\s*\/\/.*\n|(?:"(?:\\.|[^"\\])*"|\/\/.*|[^;])+(?:;.*\n)?|;/g;

type Sides = { mine: string; theirs: string };

/**
 * Both authors' edits of `base`. It merges whole policies and not lines, since two edits of one policy can add up to
 * a rule that neither author meant. Those come back between conflict markers, which Cedar does not parse.
 */
export function mergePolicies(base: string, texts: Sides, labels: Sides): string {
  const spellings = new Map<string, string>();
  const split = (text: string): string[] =>
    (`${text.replaceAll("\r\n", "\n").trimEnd()}\n`.match(STATEMENT) ?? []).flatMap((written) => {
      spellings.set(written.trim(), written);
      return written.trim() || [];
    });
  const [original, theirs, mine] = [split(base), split(texts.theirs), split(texts.mine)];
  const [had, inTheirs, inMine] = [new Set(original), new Set(theirs), new Set(mine)];
  const write = (statements: string[]): string => statements.map((statement) => spellings.get(statement)).join("");
  // Moving a policy does not bring it back, if the other author changed or deleted it.
  const stays = (statement: string): boolean =>
    !had.has(statement) || (inMine.has(statement) && inTheirs.has(statement));

  return diff3Merge(mine, original, theirs)
    .map(({ ok, conflict }) => {
      if (ok) return write(ok.filter(stays));
      const { a, o, b } = conflict;
      // The order of policies means nothing, so edits that are only neighbours do not conflict.
      if (o.every((statement) => inMine.has(statement) || inTheirs.has(statement)))
        return write([...new Set([...b, ...a])].filter(stays));
      return `<<<<<<< ${labels.mine}\n${write(a)}=======\n${write(b)}>>>>>>> ${labels.theirs}\n`;
    })
    .join("");
}

export function hasConflictMarkers(text: string): boolean {
  return /^(<{7} |={7}$|>{7} )/m.test(text);
}
