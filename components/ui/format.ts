import { useMemo } from "react";
import { LANGUAGE_TAGS } from "@/lib/common/text";
import { useLanguage } from "./language";

/** A date, an ISO 8601 string or milliseconds since the epoch. */
export type Moment = Date | string | number;

export interface Format {
  number(amount: number): string;
  date(moment: Moment): string;
  dateTime(moment: Moment): string;
  /** "5 minutes ago", "in 2 days". */
  relative(moment: Moment, now?: number): string;
}

const SECONDS_IN = [
  ["year", 31_536_000],
  ["month", 2_592_000],
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
] as const;

/** Logs hold times written by other programs. One that is no time is shown as it was written. */
function whenValid(moment: Moment, word: (date: Date) => string): string {
  const date = new Date(moment);
  return Number.isNaN(date.getTime()) ? String(moment) : word(date);
}

function formatFor(locale: string): Format {
  return {
    number: (amount) => amount.toLocaleString(locale),
    date: (moment) => whenValid(moment, (date) => date.toLocaleDateString(locale, { dateStyle: "medium" })),
    dateTime: (moment) =>
      whenValid(moment, (date) => date.toLocaleString(locale, { dateStyle: "medium", timeStyle: "medium" })),
    relative: (moment, now = Date.now()) =>
      whenValid(moment, (date) => {
        const seconds = (date.getTime() - now) / 1000;
        const words = new Intl.RelativeTimeFormat(locale, { numeric: "auto" });
        const unit = SECONDS_IN.find(([, length]) => Math.abs(seconds) >= length);
        return unit ? words.format(Math.round(seconds / unit[1]), unit[0]) : words.format(0, "second");
      }),
  };
}

export function useFormat(): Format {
  const language = useLanguage();
  return useMemo(() => formatFor(LANGUAGE_TAGS[language]), [language]);
}
