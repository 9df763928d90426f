import { parseTOML, type AST } from "toml-eslint-parser";
import type { Sequence } from "./sequence";

export type Container = AST.TOMLTopLevelTable | AST.TOMLTable | AST.TOMLInlineTable;
export type Entry = { path: string[]; node: AST.TOMLKeyValue; container: Container; containerPath: string[] };

export const pathKey = (path: readonly string[]): string => JSON.stringify(path);

/** Where a document's tables and keys stand in its text. Arrays of tables are left out, since no edit reaches them. */
export class Outline {
  readonly entries = new Map<string, Entry>();
  /** Tables written with a header or inline. */
  readonly tables = new Map<string, { path: string[]; node: Container }>();
  /** For a table that is written only as dotted keys, the last of them. */
  readonly lastDotted = new Map<string, Entry>();

  constructor(text: string) {
    const [top] = parseTOML(text, { tomlVersion: "1.1" }).body;
    this.#collect(top, []);
  }

  #collect(container: Container, containerPath: string[]): void {
    this.tables.set(pathKey(containerPath), { path: containerPath, node: container });
    for (const node of container.body) {
      if (node.type === "TOMLTable") {
        if (node.resolvedKey.every((key) => typeof key === "string")) this.#collect(node, node.resolvedKey);
        continue;
      }
      const keys = node.key.keys.map((key) => (key.type === "TOMLBare" ? key.name : key.value));
      const entry = { path: [...containerPath, ...keys], node, container, containerPath };
      this.entries.set(pathKey(entry.path), entry);
      for (let length = containerPath.length + 1; length < entry.path.length; length++) {
        this.lastDotted.set(pathKey(entry.path.slice(0, length)), entry);
      }
      if (node.value.type === "TOMLInlineTable") this.#collect(node.value, entry.path);
    }
  }
}

export function sequenceOf(node: AST.TOMLArray | AST.TOMLInlineTable): Sequence {
  const items = node.type === "TOMLArray" ? node.elements : node.body;
  return { range: node.range, items: items.map((item) => item.range) };
}
