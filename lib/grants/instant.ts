import { DateTime, Duration } from "luxon";

// Luxon alone would fill in a missing day, take an offset of +99, and refuse a space or a fraction of an hour.
const DATE = String.raw`\d{4}-?(?:\d\d-?\d\d|W\d\d-?[1-7]|\d{3})`;
const TIME = String.raw`(?<hour>\d\d)(?::?(?<minute>[0-5]\d)(?::?(?<second>[0-5]\d))?)?(?:[.,](?<fraction>\d+))?`;
const ZONE = String.raw`Z|[+−-](?:[01]\d|2[0-3])(?::?[0-5]\d)?`;
const ACCEPTED = new RegExp(`^(?<date>${DATE})(?:[T ]${TIME} ?(?<zone>${ZONE})?)?$`, "i");

/** An ISO 8601 time in `toISOString()` form, or what is wrong with it. */
export function parseInstant(written: string): { iso: string } | { fault: "no_zone" | "malformed" } {
  const parts = ACCEPTED.exec(written.trim())?.groups;
  if (!parts) return { fault: "malformed" };
  const { date, hour, minute, second, fraction = "0", zone } = parts;
  if (!zone) return { fault: "no_zone" };
  // A fraction is of the last unit that is written.
  const unitMs = second ? 1000 : minute ? 60_000 : 3_600_000;
  const time = Duration.fromISOTime(`${hour}${minute ?? ""}${second ?? ""}`).plus(
    Math.floor((Number(fraction.slice(0, 9).padEnd(9, "0")) * unitMs) / 1e9),
  );
  if (time.as("hours") > 24) return { fault: "malformed" };
  const midnight = DateTime.fromISO(`${date}T00${zone.replace("−", "-")}`.toUpperCase(), { zone: "utc" });
  const iso = midnight.plus(time).toISO();
  // A year outside 0 to 9999 gets a sign, and would no longer compare as text.
  return iso && /^\d/.test(iso) ? { iso } : { fault: "malformed" };
}
