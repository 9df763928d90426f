/** The text of one policy, from its first word to its semicolon. */
export type Statement = { source: string; start: number; line: number };

// These follow Cedar's own lexer, and a property test holds the result equal to Cedar's.
const FILLER = /\p{White_Space}+|\/\/[^\r\n]*/uy;
const STRING_COMMENT_OR_END = /"[^"\\]*(?:\\[^][^"\\]*)*"?|\/\/[^\r\n]*|;/g;
const LINE_END = /\r\n?|\n/g;

/** Cuts a text into what should be policies. Whatever follows the last semicolon is one too, and will not parse. */
export function statementsIn(text: string): Statement[] {
  const statements: Statement[] = [];
  let [line, nextLineEnd] = [1, endOfNext(LINE_END, text, 0)];
  for (let start = skipFiller(text, 0); start < text.length;) {
    for (; nextLineEnd <= start; line++) nextLineEnd = endOfNext(LINE_END, text, nextLineEnd);
    const end = endOfStatement(text, start);
    statements.push({ source: text.slice(start, end), start, line });
    start = skipFiller(text, end);
  }
  return statements;
}

function endOfStatement(text: string, start: number): number {
  STRING_COMMENT_OR_END.lastIndex = start;
  for (let token; (token = STRING_COMMENT_OR_END.exec(text));) if (token[0] === ";") return token.index + 1;
  return text.length;
}

function skipFiller(text: string, from: number): number {
  let offset = (FILLER.lastIndex = from);
  while (FILLER.test(text)) offset = FILLER.lastIndex;
  return offset;
}

function endOfNext(pattern: RegExp, text: string, from: number): number {
  pattern.lastIndex = from;
  return pattern.test(text) ? pattern.lastIndex : Infinity;
}
