"use client";

import { type ReactNode, useEffect, useReducer } from "react";
import { type Moment, useFormat } from "./format";

const REDRAW_MS = 30_000;

/** "5 minutes ago", kept current, with the exact time on hover. `exact` swaps the two. */
export function Time({ value, exact = false }: { value: Moment; exact?: boolean }): ReactNode {
  const format = useFormat();
  const [, redraw] = useReducer((ticks: number) => ticks + 1, 0);
  useEffect(() => {
    const timer = setInterval(redraw, REDRAW_MS);
    return () => clearInterval(timer);
  }, []);

  const [full, relative] = [format.dateTime(value), format.relative(value)];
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
