import type { AgentRuntime } from "@/lib/home/connect/runtimes";

/** A sign that a runtime acts on by itself, before its model or any hook sees the prompt. */
type Markup = {
  /** Matches the sign, and captures any name that goes with it. */
  pattern: RegExp;
  escaped: string;
  /** For signs that ordinary text is full of: escaped only where this runtime may read them. */
  onlyFor?: AgentRuntime;
};

// Unattended, none of the three acts on `!`, `#`, `!{…}` or a slash further on. tests/runtimes checks each line here.
const MARKUP: readonly Markup[] = [
  // Claude Code and Gemini run a command. Space before it is no protection, since a wrapper may trim it.
  { pattern: /\/(?<=^\s*\/)/g, escaped: "\\/" },
  // Claude Code attaches any file on the machine. Its own switch for that would also hide the agent's skills.
  { pattern: /(?<![!-~])@(?=\S)/g, escaped: "\\@" },
  // Gemini also attaches from the middle of a word, and searches for a file with a name like it.
  { pattern: /(?<!\\)@/g, escaped: "\\@", onlyFor: "gemini" },
  // Codex loads a skill for `$name`, `[$any](path)` or `[@plugin](address)`. It ignores a backslash before `$`.
  { pattern: /\$(?!\d+(?![\w:\]-]))(\w+|[:-]+)/g, escaped: "$${$1}", onlyFor: "codex" },
  { pattern: /(?<=\[)@/g, escaped: "\\@", onlyFor: "codex" },
];

/** Work in a form that makes no runtime read a file or run a command of its own. Only signs are added. */
export function asText(work: string, runtimes: readonly AgentRuntime[]): string {
  const markup = MARKUP.filter(({ onlyFor }) => !onlyFor || runtimes.includes(onlyFor));
  const inJson = isJson(work);
  return markup.reduce(
    (text, { pattern, escaped }) => (inJson ? text.replace(pattern, jsonEscape) : text.replace(pattern, escaped)),
    work,
  );
}

/** JSON has an escape of its own, with which a script still parses the same value. */
function jsonEscape(found: string): string {
  return `\\u00${found.charCodeAt(0).toString(16)}${found.slice(1)}`;
}

function isJson(work: string): boolean {
  try {
    JSON.parse(work);
    return true;
  } catch {
    return false;
  }
}
