import { type Language, LANGUAGE_TAGS, type Text } from "@/lib/common/text";

/** A date, an ISO 8601 string or milliseconds since the epoch. */
export type Moment = Date | string | number;

const SECONDS_IN = [
  ["year", 31_536_000],
  ["month", 2_592_000],
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
] as const;

/** The server's clock may be a little ahead of the browser's. */
const CLOCK_SKEW_SECONDS = 10;
const JUST_NOW: Text = { en: "just now", zh: "剛剛" };

/** Logs hold times written by other programs. One that is no time is shown as it was written. */
function whenValid(moment: Moment, word: (date: Date) => string): string {
  const date = new Date(moment);
  return Number.isNaN(date.getTime()) ? String(moment) : word(date);
}

export function exactTime(moment: Moment, language: Language): string {
  return whenValid(moment, (date) =>
    date.toLocaleString(LANGUAGE_TAGS[language], { dateStyle: "medium", timeStyle: "medium" }),
  );
}

/** "5 minutes ago", "in 1 day". Never "tomorrow" or "last month", which speak of the calendar and not of time passed. */
export function relativeTime(moment: Moment, language: Language, now = Date.now()): string {
  return whenValid(moment, (date) => {
    const seconds = (date.getTime() - now) / 1000;
    const unit = SECONDS_IN.find(([, length]) => Math.abs(seconds) >= length);
    if (!unit && seconds < CLOCK_SKEW_SECONDS) return JUST_NOW[language];
    const [name, length] = unit ?? ["second", 1];
    return new Intl.RelativeTimeFormat(LANGUAGE_TAGS[language]).format(Math.round(seconds / length), name);
  });
}
