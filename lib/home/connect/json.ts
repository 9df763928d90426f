import { basename, dirname } from "node:path";
import { createScanner, getNodeValue, parseTree, type Node, type ParseError } from "jsonc-parser";
import type { TomlEdit } from "@/lib/toml/edit";
import type { Table } from "@/lib/toml/parse";
import { settingsRefusals } from "./refusals";

export type JsonChange = Extract<TomlEdit, { op: "set" | "delete" }>;

/** Its objects have no prototypes, so a key such as __proto__ is data like any other. */
export function parseJson(file: string, text: string): Table {
  return text.trim() ? getNodeValue(treeOf(file, text)) : Object.create(null);
}

/**
 * Changes values in place, and leaves every other byte. jsonc-parser's own `modify` would move a comment at the end
 * of a line to the next key, and drop the comments beside a deleted one.
 */
export function editJson(file: string, original: string, changes: readonly JsonChange[]): string {
  const indent = /^[ \t]+(?=")/m.exec(original)?.[0] ?? "  ";
  const lineEnd = /\r?\n/.exec(original)?.[0] ?? "\n";

  function apply(text: string, change: JsonChange): string {
    const { object, property, depth } = locate(treeOf(file, text), change.path);
    const [key, ...below] = change.path.slice(depth);
    // Once more after a deletion, since a file may have a key twice.
    if (change.op === "delete") return property && below.length === 0 ? apply(without(text, property), change) : text;

    const [outer, inner] = [lineEnd + indent.repeat(depth), lineEnd + indent.repeat(depth + 1)];
    const value = below.reduceRight((held, name) => ({ [name]: held }), change.value);
    const written = JSON.stringify(value, null, indent).replaceAll("\n", inner);
    const old = property?.children![1];
    if (old) return splice(text, old.offset, endOf(old), written);

    const brace = endOf(object) - 1;
    const added = `${inner}${JSON.stringify(key)}: ${written}${outer}`;
    const longer = splice(text, text.slice(0, brace).trimEnd().length, brace, added);
    const last = object.children!.at(-1);
    return last ? splice(longer, endOf(last), endOf(last), ",") : longer;
  }

  return changes.reduce(apply, original.trim() ? original : `{}${lineEnd}`);
}

function treeOf(file: string, text: string): Node {
  // Only Gemini reads comments. In a file of Claude Code's they would leave the guard unread.
  const options = { disallowComments: basename(dirname(file)) !== ".gemini" };
  const errors: ParseError[] = [];
  let tree: Node | undefined;
  try {
    tree = parseTree(text.replace(/^\uFEFF/, " "), errors, options);
  } catch {
    // Nested too deeply for the stack.
  }
  if (tree?.type === "object" && errors.length === 0) return tree;
  const line = errors[0] && text.slice(0, errors[0].offset).split("\n").length;
  throw settingsRefusals.file_not_json({ file, line, takesComments: !options.disallowComments });
}

/** The innermost object on a path, and its property for the next key. Of a repeated key, the last counts. */
function locate(object: Node, path: readonly string[], depth = 0): { object: Node; property?: Node; depth: number } {
  const property = object.children!.findLast(({ children }) => children![0]!.value === path[depth]);
  const value = property?.children![1];
  const goesOn = value?.type === "object" && depth + 1 < path.length;
  return goesOn ? locate(value, path, depth + 1) : { object, property, depth };
}

/** Takes out a property with its comma, and its line if nothing else is on it. */
function without(text: string, property: Node): string {
  const siblings = property.parent!.children!;
  const beforeComma = property === siblings.at(-1) ? siblings.at(-2) : property;
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(beforeComma ?? property));
  scanner.scan();
  const comma = scanner.getTokenOffset();
  const rest = beforeComma ? splice(text, comma, comma + 1, "") : text;
  const start = property.offset - (comma < property.offset ? 1 : 0);
  const [before, after] = [rest.slice(0, start), rest.slice(start + property.length)];
  return (/^\r?\n/.test(after) ? before.trimEnd() : before) + after;
}

function splice(text: string, start: number, end: number, inserted: string): string {
  return text.slice(0, start) + inserted + text.slice(end);
}

function endOf({ offset, length }: Node): number {
  return offset + length;
}
