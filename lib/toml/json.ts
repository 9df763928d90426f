import type { Json } from "@/lib/policy/rules";

/** A TOML value as plain data that the history can keep. TOML has no null, so null stands for an absent key. */
export function toJson(value: unknown): Json {
  if (value === undefined) return null;
  if (typeof value === "string" || typeof value === "boolean") return value;
  const isOdd = (inner: unknown): boolean =>
    typeof inner === "bigint" || (typeof inner === "number" && !Number.isFinite(inner));
  return JSON.parse(JSON.stringify(value, (_, inner: unknown) => (isOdd(inner) ? String(inner) : inner))) as Json;
}
