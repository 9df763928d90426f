import { stringify } from "smol-toml";
import { isTable } from "./parse";

export function renderKey(path: readonly string[]): string {
  return path.map((key) => (/^[\w-]+$/.test(key) ? key : renderValue(key))).join(".");
}

/** A value on one line. */
export function renderValue(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(renderValue).join(", ")}]`;
  if (!isTable(value)) return stringify({ value }).slice("value = ".length).trimEnd();
  const entries = Object.entries(value).map(([key, inner]) => `${renderKey([key])} = ${renderValue(inner)}`);
  return `{ ${entries.join(", ")} }`;
}

/** A value as a person would lay it out: a list of lists gets a line for each. */
export function layOutValue(value: unknown, lineEnd: string): string {
  if (!Array.isArray(value) || !value.some(Array.isArray)) return renderValue(value);
  return ["[", ...value.map((item) => `  ${renderValue(item)},`), "]"].join(lineEnd);
}

export function renderTable(path: readonly string[], entries: Iterable<[string, unknown]>, lineEnd = "\n"): string {
  const lines = [...entries].map(([key, value]) => `${renderKey([key])} = ${layOutValue(value, lineEnd)}`);
  return [`[${renderKey(path)}]`, ...lines, ""].join(lineEnd);
}
