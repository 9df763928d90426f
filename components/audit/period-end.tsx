"use client";

import { createParser } from "nuqs";
import type { ReactNode } from "react";
import { Input } from "@/components/ui/input";
import { useT } from "@/components/ui/language";
import { LATEST_LOCAL_TIME, localInputValue } from "@/components/ui/local-time";
import { text } from "./text";

type Bound = "since" | "until";

const DAY = /^\d{4}-\d\d-\d\d$/;
/** Both ends take in the whole of their day or, given a time, the whole of their minute. */
const WHOLE_DAY = { since: "T00:00:00", until: "T23:59:59.999" };
const WHOLE_MINUTE = { since: ":00", until: ":59.999" };

/** A day in the viewer's zone, or an instant. */
export const parseAsBound = createParser<string>({
  parse: (value) => (Number.isNaN(Date.parse(value)) ? null : value),
  serialize: String,
});

export function instantOf(bound: Bound, value: string | null): string | undefined {
  return value ? new Date(DAY.test(value) ? value + WHOLE_DAY[bound] : value).toISOString() : undefined;
}

interface PeriodEndProps {
  bound: Bound;
  value: string | null;
  onChange(value: string | null): void;
}

/** Two inputs, because a single one for both gives no value at all until its time is filled in. */
export function PeriodEnd({ bound, value, onChange }: PeriodEndProps): ReactNode {
  const t = useT();
  const [day = "", time = ""] = (value && !DAY.test(value) ? localInputValue(new Date(value)) : (value ?? "")).split(
    "T",
  );
  function change(newDay: string, newTime: string): void {
    if (!DAY.test(newDay)) onChange(null);
    else onChange(newTime ? new Date(`${newDay}T${newTime}${WHOLE_MINUTE[bound]}`).toISOString() : newDay);
  }
  return (
    <div className="flex grow items-center gap-1.5">
      <label className="flex min-w-0 grow items-center gap-2">
        <span className="shrink-0 text-muted max-sm:w-16">{t(text[bound])}</span>
        <Input
          type="date"
          max={LATEST_LOCAL_TIME.slice(0, 10)}
          value={day}
          onChange={({ target }) => change(target.value, time)}
        />
      </label>
      {day && (
        <div className="shrink-0">
          <Input
            type="time"
            aria-label={t(text.timeOf[bound])}
            value={time}
            onChange={({ target }) => change(day, target.value)}
          />
        </div>
      )}
    </div>
  );
}
