"use client";

import { type ReactNode, useEffect, useReducer } from "react";
import { exactTime, type Moment, relativeTime } from "./format";
import { useLanguage } from "./language";

const REDRAW_MS = 30_000;

/** "5 minutes ago", kept current, with the exact time on hover. `exact` swaps the two. */
export function Time({ value, exact = false }: { value: Moment; exact?: boolean }): ReactNode {
  const language = useLanguage();
  const [, redraw] = useReducer((ticks: number) => ticks + 1, 0);
  useEffect(() => {
    const timer = setInterval(redraw, REDRAW_MS);
    return () => clearInterval(timer);
  }, []);

  const [full, relative] = [exactTime(value, language), relativeTime(value, language)];
  return (
    <time
      dateTime={new Date(value).toJSON() ?? undefined}
      title={exact ? relative : full}
      className="whitespace-nowrap tabular-nums"
      suppressHydrationWarning
    >
      {exact ? full : relative}
    </time>
  );
}
