const DATE = String.raw`(?<year>\d{4})-?(?:(?<month>\d\d)-?(?<day>\d\d)|W(?<week>\d\d)-?(?<weekday>[1-7])|(?<ordinal>\d{3}))`;
const TIME = String.raw`(?<hour>\d\d)(?::?(?<minute>[0-5]\d)(?::?(?<second>[0-5]\d))?)?(?:[.,](?<fraction>\d+))?`;
const ZONE = String.raw`(?<zone>Z|(?<sign>[+−-])(?<zoneHour>[01]\d|2[0-3])(?::?(?<zoneMinute>[0-5]\d))?)`;
const ISO_8601 = new RegExp(`^${DATE}(?:[T ]${TIME} ?${ZONE}?)?$`, "i");

const [SECOND, MINUTE, HOUR, DAY] = [1000, 60_000, 3_600_000, 86_400_000];

type Parts = Partial<Record<string, string>>;

/** An ISO 8601 time in `toISOString()` form, or what is wrong with it. `Date` alone would guess a zone and accept 30 February. */
export function parseInstant(written: string): { iso: string } | { fault: "no_zone" | "malformed" } {
  const parts: Parts | undefined = ISO_8601.exec(written.trim())?.groups;
  if (!parts) return { fault: "malformed" };
  if (!parts.zone) return { fault: "no_zone" };
  const iso: string | null = new Date(startOfDay(parts) + timeOfDay(parts) - zoneOffset(parts)).toJSON();
  // A year outside 0 to 9999 gets a sign, and would no longer compare as text.
  return iso && /^\d/.test(iso) ? { iso } : { fault: "malformed" };
}

/** NaN for a day that does not exist. */
function startOfDay({ year, month, day, week, weekday, ordinal }: Parts): number {
  const ifIn = (period: string, time: number): number => (new Date(time).toJSON()?.startsWith(period) ? time : NaN);
  if (month) return ifIn(`${year}-${month}`, Date.parse(`${year}-${month}-${day}`));
  const newYear = Date.parse(`${year}-01-01`);
  if (ordinal) return ifIn(year!, newYear + (Number(ordinal) - 1) * DAY);
  // A week belongs to the year that holds its Thursday.
  const firstThursday = newYear + ((11 - new Date(newYear).getUTCDay()) % 7) * DAY;
  return ifIn(year!, firstThursday + (Number(week) - 1) * 7 * DAY) + (Number(weekday) - 4) * DAY;
}

/** A fraction is of the last unit that is written. NaN past 24:00. */
function timeOfDay({ hour, minute, second, fraction = "0" }: Parts): number {
  const unit = second ? SECOND : minute ? MINUTE : HOUR;
  const whole = Number(hour) * HOUR + Number(minute ?? 0) * MINUTE + Number(second ?? 0) * SECOND;
  const time = whole + Math.floor((Number(fraction.slice(0, 9).padEnd(9, "0")) * unit) / 1e9);
  return time <= DAY ? time : NaN;
}

function zoneOffset({ sign, zoneHour = "0", zoneMinute = "0" }: Parts): number {
  return (sign === "+" ? 1 : -1) * (Number(zoneHour) * HOUR + Number(zoneMinute) * MINUTE);
}
