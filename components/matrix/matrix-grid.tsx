"use client";

import { clsx } from "clsx";
import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { DepartmentBadge } from "@/components/ui/department-badge";
import { departmentColors } from "@/components/ui/department-color";
import { useT } from "@/components/ui/language";
import { number } from "@/lib/common/number";
import { LANGUAGE_TAGS } from "@/lib/common/text";
import type { Matrix } from "@/lib/operations/chart/matrix";
import type { Cell } from "@/lib/policy/matrix";
import { text } from "./text";

interface MatrixGridProps {
  matrix: Matrix;
  /** Whether these are the largest departments, and not chosen ones. */
  largest: boolean;
  onOpen(cell: { from: string; to: string }): void;
}

/** The square root keeps a few routes among thousands visible. Only "all" is solid. */
function shadeOf({ allowed, possible }: Cell): string {
  const strength = allowed === possible ? 100 : 10 + 40 * Math.sqrt(allowed / possible);
  return `color-mix(in oklab, var(--color-accent-solid) ${strength}%, var(--color-surface))`;
}

export function MatrixGrid({
  matrix: { departments, cells, department_count },
  largest,
  onOpen,
}: MatrixGridProps): ReactNode {
  const t = useT();

  function cellOf(from: string, to: string, cell: Cell): ReactNode {
    if (cell.allowed === 0)
      return (
        <span className="grid h-10 place-items-center rounded-md bg-canvas text-muted">
          {cell.possible > 0 ? 0 : "–"}
        </span>
      );
    const label = `${t(text.route(from, to))}: ${t(text.share(cell))}`;
    return (
      <button
        type="button"
        title={label}
        aria-label={label}
        onClick={() => onOpen({ from, to })}
        style={{ background: shadeOf(cell) }}
        className={clsx(
          "h-10 w-full rounded-md font-medium ring-accent hover:ring-2",
          cell.allowed === cell.possible && "text-white",
        )}
      >
        {cell.allowed < 1e6
          ? number(cell.allowed)
          : cell.allowed.toLocaleString(t(LANGUAGE_TAGS), { notation: "compact" })}
      </button>
    );
  }

  return (
    <Card>
      <div
        // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls, and may hold nothing to focus
        tabIndex={0}
        role="group"
        aria-label={t(text.title)}
        className="relative overflow-x-auto rounded-t-lg py-3 pr-3"
      >
        <table
          aria-label={t(text.title)}
          style={{ minWidth: `${9 + departments.length * 4.5}rem`, maxWidth: `${11 + departments.length * 9}rem` }}
          className="w-full table-fixed border-separate border-spacing-0 text-center tabular-nums"
        >
          <thead>
            <tr>
              <th
                scope="col"
                className="sticky left-0 w-36 bg-surface pb-3 pl-4 text-left align-bottom text-xs font-normal text-muted sm:w-44"
              >
                {t(text.axes)}
              </th>
              {departments.map(({ name }) => (
                <th key={name} scope="col" className="px-0.5 pb-1 align-bottom text-xs font-medium">
                  <span title={name} className="line-clamp-3 wrap-anywhere">
                    {name || t(text.noDepartment)}
                  </span>
                  <span
                    className="mt-1.5 block h-0.5 rounded-full"
                    style={{ background: departmentColors(name).solid }}
                  />
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {departments.map(({ name: from, size }, row) => (
              <tr key={from}>
                <th scope="row" className="sticky left-0 bg-surface pr-3 pl-4 font-normal">
                  <span className="flex items-center justify-between gap-2">
                    <span className="flex min-w-0">
                      <DepartmentBadge department={from} />
                    </span>{" "}
                    <span title={t(text.size)} className="text-xs text-muted">
                      {number(size)}
                    </span>
                  </span>
                </th>
                {departments.map(({ name: to }, column) => (
                  <td key={to} className="p-0.5">
                    {cellOf(from, to, cells[row]![column]!)}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <div className="flex flex-wrap items-center gap-x-4 gap-y-1 border-t px-4 py-2.5 text-xs text-muted">
        <span className="mr-auto">
          {departments.length < department_count && t(text.showing(departments.length, department_count, largest))}{" "}
          {t(text.activeOnly)}
        </span>
        {(
          [
            [text.few, 1],
            [text.many, 60],
            [text.all, 100],
          ] as const
        ).map(([label, allowed]) => (
          <span key={allowed} className="flex items-center gap-1.5">
            <span className="size-3 rounded-sm" style={{ background: shadeOf({ allowed, possible: 100 }) }} />
            {t(label)}
          </span>
        ))}
      </div>
    </Card>
  );
}
