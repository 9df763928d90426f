import type { CedarValueJson, Context } from "@cedar-policy/cedar-wasm/nodejs";

const DEEPEST = 16;

/** JSON as Cedar takes it: a null is left out, and a fraction is a decimal. Undefined if it is nested too deeply. */
export function toCedarRecord(record: object, depth = 0): Context | undefined {
  const entries = Object.entries(record)
    .filter(([, value]) => isPresent(value))
    .map(([key, value]) => [key, toCedarValue(value, depth + 1)] as const);
  return entries.some(([, value]) => value === undefined) ? undefined : (Object.fromEntries(entries) as Context);
}

export function cedarTime(iso: string): CedarValueJson {
  return { __extn: { fn: "datetime", arg: iso } };
}

function isPresent(value: unknown): boolean {
  return value !== null && value !== undefined;
}

function toCedarValue(value: unknown, depth: number): CedarValueJson | undefined {
  if (depth > DEEPEST) return undefined;
  if (typeof value === "number" && !Number.isSafeInteger(value)) {
    // One that no decimal holds exactly stays text, so that comparing it is an error and never a rounded yes.
    const arg = String(value);
    return /^-?\d{1,14}\.\d{1,4}$/.test(arg) ? { __extn: { fn: "decimal", arg } } : arg;
  }
  if (typeof value !== "object") return value as CedarValueJson;
  if (!Array.isArray(value)) return toCedarRecord(value!, depth);
  const items = value.filter(isPresent).map((item) => toCedarValue(item, depth + 1));
  return items.includes(undefined) ? undefined : (items as CedarValueJson[]);
}
