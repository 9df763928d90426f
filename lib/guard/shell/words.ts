import { userInfo } from "node:os";
import type { ParameterExpansionPart, SyntaxNode, Word, WordPart } from "unbash";
import { expandBraces } from "../paths/braces";
import { ANY_CHARACTER, ANY_TEXT, expandGlob, markWildcards, patternSource, unmarkWildcards } from "./globs";
import { BREAK, UNKNOWN, variable, type WalkContext, type State } from "./state";

/** Stand for an unquoted `{`, `,` and `}`. */
const BRACE_SIGNS = "\uFDD3\uFDD4\uFDD5";

/** A word's surroundings. `printedBy` follows whatever commands a node holds, and gives what they would print. */
export type Scope = { state: State; context: WalkContext; printedBy: (node: SyntaxNode) => string };

/** The arguments that a word becomes: braces, `~`, variables, substitutions, splitting and wildcards. */
export function expandWord(word: Word, scope: Scope): string[] {
  return expandBraces(markedText(word, scope, false), BRACE_SIGNS)
    .flatMap((alternative) => {
      const fields = expandTilde(alternative, word, scope).split(BREAK);
      return fields.length === 1 && (fields[0] || /["']/.test(word.text)) ? fields : fields.filter(Boolean);
    })
    .flatMap((field) => expandGlob(field, scope.state, scope.context));
}

/** A word where the shell does not split, as on the right of an assignment. */
export function expandValue(word: Word, scope: Scope): string {
  const alternatives = expandBraces(markedText(word, scope, true), BRACE_SIGNS);
  return unmarkWildcards(expandTilde(alternatives.join(" "), word, scope));
}

export function expandQuoted(parts: readonly WordPart[], scope: Scope): string {
  return parts.map((part) => expandPart(part, scope, true)).join("");
}

function markedText(word: Word, scope: Scope, quoted: boolean): string {
  return word.parts?.map((part) => expandPart(part, scope, quoted)).join("") ?? word.value;
}

function expandPart(part: WordPart, scope: Scope, quoted: boolean): string {
  const split = (value: string): string => (quoted ? value : markWildcards(value).replaceAll(/\s+/g, BREAK));
  switch (part.type) {
    case "Literal":
    case "SingleQuoted":
    case "AnsiCQuoted":
      return part.value;
    case "DoubleQuoted":
    case "LocaleString":
      return expandQuoted(part.parts, scope);
    case "Glob":
    case "ExtendedGlob":
      scope.printedBy(part);
      return part.type === "Glob" && part.kind !== "star" ? ANY_CHARACTER : ANY_TEXT;
    case "BraceExpansion":
      return markBraces(part.parts ?? [{ ...part, type: "Literal", value: part.text.slice(1, -1) }], scope, quoted);
    case "SimpleExpansion":
      return split(variable(part.text.slice(1), scope.state, scope.context));
    case "ParameterExpansion":
      return split(expandParameter(part, scope));
    case "CommandExpansion":
      return split(scope.printedBy(part).replace(/\n+$/, ""));
    case "ArithmeticExpansion":
      scope.printedBy(part);
      return "0";
    case "ProcessSubstitution": {
      const pipe = `/dev/pipe-${part.pos}`;
      scope.context.planned.contents.set(pipe, [scope.printedBy(part)]);
      return pipe;
    }
  }
}

function markBraces(parts: readonly WordPart[], scope: Scope, quoted: boolean): string {
  const mark = (literal: string): string =>
    markWildcards(literal).replaceAll(/[{,}]/g, (sign) => BRACE_SIGNS["{,}".indexOf(sign)]!);
  const inner = parts.map((part) => (part.type === "Literal" ? mark(part.value) : expandPart(part, scope, quoted)));
  // One number stands for a range of them, and a wildcard for a range of letters.
  const choices = inner
    .join("")
    .replace(/^(-?\d+)\.\.[-\d.]+$/, "$1")
    .replace(/^[a-z]\.\.[a-z](\.\.\d+)?$/i, ANY_CHARACTER);
  return BRACE_SIGNS[0] + choices + BRACE_SIGNS[2];
}

function expandTilde(text: string, word: Word, { state, context }: Scope): string {
  if (!text.startsWith("~") || !/^[~{]/.test(word.text)) return text;
  return text.replace(/^~([^/]*)/, (whole, user: string) => {
    if (user === "+" || user === "-") return variable(user === "+" ? "PWD" : "OLDPWD", state, context);
    if (user === "") return variable("HOME", state, context);
    return user === userInfo().username ? userInfo().homedir : whole;
  });
}

function expandParameter(part: ParameterExpansionPart, scope: Scope): string {
  const { parameter, prefix, index, operation } = part;
  const lookUp = (name: string): string => variable(name, scope.state, scope.context);
  const stored = prefix === "!" ? lookUp(lookUp(parameter)) : lookUp(parameter);
  const position = index ? expandValue(index, scope) : "";
  const value = /^\d+$/.test(position) ? (stored.split(BREAK)[Number(position)] ?? stored) : stored;
  const pattern = (word: Word): string => patternSource(markWildcards(expandValue(word, scope)));

  if (!operation) return prefix === "#" ? "0" : value;
  switch (operation.type) {
    case "Default": {
      const operand = expandValue(operation.operand, scope);
      if (operation.operator.endsWith("?")) return value;
      return operation.operator.endsWith("+") || value === "" || value === UNKNOWN ? operand : value;
    }
    case "Remove": {
      const source = pattern(operation.operand);
      const expression = {
        "#": `^(?:${source.replaceAll(".*", ".*?")})(.*)$`,
        "##": `^(?:${source})(.*)$`,
        "%": `^(.*)(?:${source})$`,
        "%%": `^(.*?)(?:${source})$`,
      }[operation.operator];
      return value.replace(new RegExp(expression, "s"), "$1") || UNKNOWN;
    }
    case "Replace": {
      const source = pattern(operation.pattern);
      const anchored = { "/": source, "//": source, "/#": `^${source}`, "/%": `${source}$` }[operation.operator];
      const replacement = expandValue(operation.replacement, scope);
      return value.replace(new RegExp(anchored, operation.operator === "//" ? "gs" : "s"), () => replacement);
    }
    default:
      scope.printedBy(operation);
      return `${UNKNOWN} ${value}`;
  }
}
