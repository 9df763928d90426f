"use client";

import { keepPreviousData } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useApi } from "@/components/api/use-api";
import { useLanguage, useT } from "@/components/ui/language";
import { LANGUAGE_TAGS } from "@/lib/common/text";
import { text } from "./text";

export type Timing = { cron: string; cron_timezone: string };

/** What a cron line means, as the server that will fire it reads it. */
export function NextTimes({ timing }: { timing: Timing }): ReactNode {
  const t = useT();
  const { data, error } = useApi([], "previewSchedule", timing, { placeholderData: keepPreviousData, gcTime: 0 });
  return (
    <section
      aria-label={t(text.nextTimes)}
      aria-live="polite"
      className="min-h-36 rounded-lg border bg-canvas px-3 py-2 text-xs/5"
    >
      <h3 className="font-medium">{t(text.nextTimes)}</h3>
      {error && <p className="wrap-anywhere text-danger">{error.message}</p>}
      <ol>
        {data?.times.map((time) => (
          <li key={time} className="tabular-nums">
            <ZonedTime time={time} zone={timing.cron_timezone} dateStyle="full" />
          </li>
        ))}
      </ol>
    </section>
  );
}

/** A time on the clock of the schedule's own zone, so that it reads as its cron line does. */
export function ZonedTime({
  time,
  zone,
  dateStyle,
}: {
  time: string;
  zone: string;
  dateStyle: "medium" | "full";
}): ReactNode {
  const locale = LANGUAGE_TAGS[useLanguage()];
  try {
    return new Date(time).toLocaleString(locale, { dateStyle, timeStyle: "short", timeZone: zone.trim() });
  } catch {
    // The zone is still being typed.
    return null;
  }
}
