import type { AuditKind } from "./event-table";
import type { AuditRow } from "./row";

export type AuditQuery = {
  /** Words that must all appear among a row's shown values or its agents' names, in any letter case. */
  q?: string;
  agent?: string;
  kind?: AuditKind;
  reason?: string;
  since?: number;
  until?: number;
};

export type RowFilter = {
  /** A quick look at a line's bytes, one character each. It may let too much through, but never too little. */
  mayMatch: (bytes: string) => boolean;
  matches: (row: AuditRow) => boolean;
};

type Named = { id: string; display_name: string };
/** A word of a search, and the agents that it finds by name alone. */
type Word = { text: string; named: ReadonlySet<string> };

/** The logs hold only ids, so `agents` lets a word find the rows of those who are called by it today. */
export function rowFilter(query: AuditQuery, agents: readonly Named[] = []): RowFilter {
  const { q = "", agent, kind, reason, since = -Infinity, until = Infinity } = query;
  const words = q
    .toLowerCase()
    .split(/\s+/)
    .filter(Boolean)
    .map((text) => wordOf(text, agents));
  const marks = [
    ...[agent, reason].map((text) => markOf([text ?? ""])),
    ...words.map(({ text, named }) => markOf([text, ...named])),
  ].filter((mark) => mark !== undefined);
  return {
    mayMatch: (bytes) => marks.every((mark) => mark.test(bytes)) || OTHER_SPELLING.test(bytes),
    matches: (row) =>
      row.time >= since &&
      row.time <= until &&
      (!kind || row.kind === kind) &&
      (!reason || row.reason === reason) &&
      (!agent || partiesOf(row).includes(agent)) &&
      hasWords(row, words),
  };
}

function wordOf(text: string, agents: readonly Named[]): Word {
  const has = (value: string): boolean => value.toLowerCase().includes(text);
  return {
    text,
    named: new Set(agents.filter(({ id, display_name }) => has(display_name) && !has(id)).map(({ id }) => id)),
  };
}

/** Letters that have no case, such as Chinese, and the ASCII of ids and addresses. */
const PLAIN_RUN = /[\w\p{Lo}.@-]+/gu;
/** JSON's `\u`, and the two characters beyond ASCII whose lower case is in it: the kelvin sign and İ. */
const OTHER_SPELLING = /\\u|\xe2\x84\xaa|\xc4\xb0/;
/** A number is shown as JavaScript writes it, which need not be how the line does. */
const LIKE_A_NUMBER = /^[\de.-]*$/i;
/** With more, looking for them all costs as much as parsing. */
const MOST_ALTERNATIVES = 50;

/**
 * A pattern that a line must match if its row shows one of these texts, or undefined if there is none to rely on.
 *
 * Parsing takes most of a search's time, and this spares it. It is safe because it assumes nothing about keys, spaces
 * or nesting: whatever a row shows is a number or a piece of its line's text, and a plain character is written there
 * as itself unless the line has `OTHER_SPELLING`.
 */
function markOf(texts: readonly string[]): RegExp | undefined {
  if (texts.length > MOST_ALTERNATIVES) return undefined;
  const runs = texts.map((text) => text.match(PLAIN_RUN)?.sort((a, b) => b.length - a.length)[0] ?? "");
  if (runs.some((run) => LIKE_A_NUMBER.test(run))) return undefined;
  return new RegExp(runs.map((run) => Buffer.from(run).toString("hex").replaceAll(/../g, "\\x$&")).join("|"), "i");
}

function partiesOf({ who, targets, details }: AuditRow): string[] {
  return [who, ...targets, details.sender ?? ""];
}

/** Only what is shown is searched, or a search could spell out what is not. */
function hasWords(row: AuditRow, words: readonly Word[]): boolean {
  if (words.length === 0) return true;
  const { event, who, targets, reason, details } = row;
  const shown = [event, who, reason, ...targets, ...Object.values(details)].join("\n").toLowerCase();
  return words.every(({ text, named }) => shown.includes(text) || partiesOf(row).some((id) => named.has(id)));
}
