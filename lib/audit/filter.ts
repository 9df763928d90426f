import { timeOfLine } from "./lines";
import { KINDS_BY_NAME, SHOWN_KEYS, TARGET_ARGUMENTS, type AuditKind, type AuditRow } from "./row";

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

/** What a row of each kind must hold somewhere. */
export const KIND_MARKS = new Map<AuditKind, RegExp>([
  ...KINDS_BY_NAME.map(([kind, { source }]) => [kind, new RegExp(source.replaceAll(/[$^]/g, '"'))] as const),
  ["delegation", new RegExp(`"(${[...TARGET_ARGUMENTS.keys(), "work_assigned", "reason"].join("|")})"`)],
  ["tool", /"tool_name"/],
  ["other", /"event_type"/],
]);

const IN_OWN_FIELD = String.raw`"(?:${SHOWN_KEYS.join("|")})": ?"?(?:[^"\\]|\\.)*?`;
const IN_GATEWAY_TARGET = String.raw`(?:agent_id|assigned_to|agent)(?:=|\\": ?\\")[^"]{0,80}?`;
const IN_SHOWN_VALUE = `(?:${IN_OWN_FIELD}|${IN_GATEWAY_TARGET})`;

/** The rare rows that name agents in lists and inner objects. They are simply parsed. */
const NAMES_WITHIN = /"(?:org_changed|guardrail|touched)"/;

/** Every other place in a line that `partiesOf` can come from. */
const PARTY =
  /(?:"(?:agent_id|target|node|id|sender|actor|email)": ?"?|(?:agent_id|assigned_to|agent)(?:=|\\": ?\\")(?:\s|\\+[nrt])*)([\w-]+)/g;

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
    ...(agent ? [new RegExp(`${spellings(agent)}(?![\\w-])`)] : []),
    ...(reason ? [new RegExp(`"${spellings(reason)}"`)] : []),
    ...(kind ? [KIND_MARKS.get(kind)!] : []),
    ...words.map(markOf),
  ];
  const isOutside = (time: number): boolean => time < since || time > until;
  const bounded = since > -Infinity || until < Infinity;
  return {
    mayMatch: (bytes) => marks.every((mark) => mark.test(bytes)) && !(bounded && isOutside(timeOfLine(bytes))),
    matches: (row) =>
      !isOutside(row.time) &&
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

function markOf({ text, named }: Word): Pick<RegExp, "test"> {
  const anywhere = new RegExp(spellings(text), "i");
  // Slower, so second: it spares parsing the rows that have a word only where it is never shown.
  const shown = new RegExp(IN_SHOWN_VALUE + spellings(text), "i");
  return {
    test: (bytes) =>
      (anywhere.test(bytes) && (NAMES_WITHIN.test(bytes) || shown.test(bytes))) ||
      (named.size > 0 && (namesAny(bytes, named) || NAMES_WITHIN.test(bytes))),
  };
}

function namesAny(bytes: string, ids: ReadonlySet<string>): boolean {
  PARTY.lastIndex = 0;
  for (let found; (found = PARTY.exec(bytes));) if (ids.has(found[1]!)) return true;
  return false;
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

/** A pattern for the bytes of a text inside a JSON string: in UTF-8 or escaped and, beyond ASCII, in either case. */
function spellings(text: string): string {
  const hex = (bytes: Buffer, each: RegExp, form: string): string => bytes.toString("hex").replaceAll(each, form);
  const plain = (character: string): string => hex(Buffer.from(JSON.stringify(character).slice(1, -1)), /../g, "\\x$&");
  const escaped = (character: string): string => hex(Buffer.from(character, "utf16le"), /(..)(..)/g, "\\\\u$2$1");
  const patterns = Array.from(text, (character) => {
    if (character < "\x80") return plain(character);
    const cases = [...new Set([character, character.toUpperCase()])];
    return `(?:${[...cases.map(plain), ...cases.map(escaped)].join("|")})`;
  });
  return patterns.join("");
}
