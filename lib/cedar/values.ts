import type { CedarValueJson, Context } from "@cedar-policy/cedar-wasm/nodejs";

const DEEPEST = 16;

/** A key below a path, in Cedar's own notation. */
export function pathTo(path: string, key: string): string {
  return /^\w+$/.test(key) ? `${path}.${key}` : `${path}[${JSON.stringify(key)}]`;
}

/**
 * JSON as Cedar takes it, at a path such as `context`. A null is left out. A fraction is a decimal, and so is a whole
 * number at one of the paths in `decimals`. Undefined if it is nested too deeply.
 */
export function toCedarRecord(
  record: object,
  path: string,
  decimals: readonly string[],
  depth = 0,
): Context | undefined {
  const entries = Object.entries(record)
    .filter(([, value]) => isPresent(value))
    .map(([key, value]) => [key.toWellFormed(), toCedarValue(value, pathTo(path, key), decimals, depth + 1)] as const);
  return entries.some(([, value]) => value === undefined) ? undefined : (Object.fromEntries(entries) as Context);
}

export function cedarTime(iso: string): CedarValueJson {
  return { __extn: { fn: "datetime", arg: iso } };
}

function isPresent(value: unknown): boolean {
  return value !== null && value !== undefined;
}

function toCedarValue(
  value: unknown,
  path: string,
  decimals: readonly string[],
  depth: number,
): CedarValueJson | undefined {
  if (depth > DEEPEST) return undefined;
  if (typeof value === "string") return value.toWellFormed();
  if (typeof value === "number") return toCedarNumber(value, decimals.includes(path));
  if (typeof value !== "object") return value as CedarValueJson;
  if (!Array.isArray(value)) return toCedarRecord(value!, path, decimals, depth);
  const items = value.filter(isPresent).map((item) => toCedarValue(item, path, decimals, depth + 1));
  return items.includes(undefined) ? undefined : (items as CedarValueJson[]);
}

function toCedarNumber(value: number, asDecimal: boolean): CedarValueJson {
  const isWhole = Number.isSafeInteger(value);
  if (isWhole && !asDecimal) return value;
  const arg = isWhole ? `${value}.0` : String(value);
  // One that no decimal holds exactly stays text, so that comparing it is an error and never a rounded yes.
  return /^-?\d{1,14}\.\d{1,4}$/.test(arg) ? { __extn: { fn: "decimal", arg } } : arg;
}
