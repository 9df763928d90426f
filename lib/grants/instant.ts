const DATE = String.raw`(\d{4})-?(\d\d)-?(\d\d)`;
const TIME = String.raw`(\d\d)(?::?(\d\d)(?::?(\d\d)(?:[.,](\d+))?)?)?`;
const ZONE = String.raw`Z|[+-]\d\d(?::?\d\d)?`;
const ISO_8601 = new RegExp(`^${DATE}(?:[T ]${TIME}(${ZONE})?)?$`, "i");

/** An ISO 8601 time in `toISOString()` form, or what is wrong with it. `Date` alone would guess a zone and accept 30 February. */
export function parseInstant(written: string): { iso: string } | { fault: "no_zone" | "malformed" } {
  const match = ISO_8601.exec(written.trim());
  if (!match) return { fault: "malformed" };
  const [, year, month, day, hour, minute = "00", second = "00", fraction = "", zone] = match;
  if (!zone) return { fault: "no_zone" };

  const date = `${year}-${month}-${day}`;
  const digits = zone.slice(1).replace(":", "").padEnd(4, "0");
  const offset = zone.length === 1 ? "Z" : `${zone[0]}${digits.slice(0, 2)}:${digits.slice(2)}`;
  const instant = new Date(`${date}T${hour}:${minute}:${second}.${fraction.padEnd(3, "0").slice(0, 3)}${offset}`);
  const iso: string | null = instant.toJSON();
  // A year outside 0 to 9999 gets a sign, and would no longer compare as text.
  return iso && /^\d/.test(iso) && new Date(date).toJSON()?.startsWith(date) ? { iso } : { fault: "malformed" };
}
