"use client";

import type { ReactNode } from "react";
import { common } from "@/components/ui/common-text";
import { useLanguage, useT } from "@/components/ui/language";
import { number } from "@/lib/common/number";
import { LANGUAGE_TAGS } from "@/lib/common/text";
import type { Denials } from "@/lib/operations/audit/get-denials";
import { text } from "./text";

const [TOP, PLOT, AXIS] = [8, 150, 22];
const DAYS_PER_LABEL = 7;

/** A round number at or above the peak, whose half is whole too. */
function scaleFor(peak: number): number {
  const magnitude = 10 ** Math.floor(Math.log10(Math.max(peak, 1)));
  return [12, 16, 20, 30, 40, 60, 80, 100]
    .map((tenths) => (tenths * magnitude) / 10)
    .find((top) => top >= peak && top % 2 === 0)!;
}

/** Bars for the eye, and the same figures as a table for screen readers. Widths are percentages, so text never scales. */
export function DenialChart({ days }: Pick<Denials, "days">): ReactNode {
  const t = useT();
  const dates = new Intl.DateTimeFormat(LANGUAGE_TAGS[useLanguage()], {
    month: "short",
    day: "numeric",
    timeZone: "UTC",
  });
  const named = days.map((day) => ({ ...day, name: dates.format(new Date(day.day)) }));
  const top = scaleFor(Math.max(...days.map(({ denied }) => denied)));
  const yOf = (amount: number): number => TOP + PLOT * (1 - amount / top);
  const across = (slots: number): string => `${(100 * slots) / days.length}%`;
  return (
    <div className="relative rounded-lg border py-3 pr-5" style={{ paddingLeft: `${number(top).length + 3}ch` }}>
      <svg
        aria-hidden
        width="100%"
        height={TOP + PLOT + AXIS}
        className="overflow-visible fill-muted text-xs tabular-nums"
      >
        {[0, top / 2, top].map((amount) => (
          <g key={amount}>
            <line x2="100%" y1={yOf(amount)} y2={yOf(amount)} className="stroke-line" />
            <text x={-8} y={yOf(amount) + 4} textAnchor="end">
              {number(amount)}
            </text>
          </g>
        ))}
        {named.map(({ day, name, denied, allowed }, index) => {
          const height = denied > 0 ? Math.max(2, yOf(0) - yOf(denied)) : 0;
          return (
            <g key={day} className="group">
              <title>{t(text.onDay(name, denied, allowed))}</title>
              <rect
                x={across(index)}
                y={TOP}
                width={across(1)}
                height={PLOT}
                className="fill-hover opacity-0 group-hover:opacity-60"
              />
              <rect
                x={across(index + 0.18)}
                y={yOf(0) - height}
                width={across(0.64)}
                height={height}
                rx={1.5}
                className="fill-accent-solid"
              />
              {(days.length - 1 - index) % DAYS_PER_LABEL === 0 && (
                <text x={across(index + 0.5)} y={TOP + PLOT + AXIS - 4} textAnchor="middle">
                  {name}
                </text>
              )}
            </g>
          );
        })}
      </svg>
      <div className="sr-only">
        <table aria-label={t(text.denials)}>
          <thead>
            <tr>
              {[text.day, common.denied, common.allowed].map((header) => (
                <th key={header.en} scope="col">
                  {t(header)}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {named.map(({ day, name, denied, allowed }) => (
              <tr key={day}>
                <th scope="row">{name}</th>
                <td>{denied}</td>
                <td>{allowed}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </div>
  );
}
