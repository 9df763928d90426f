"use client";

import type { ReactNode } from "react";
import type { Directory } from "@/components/agents/directory";
import { REASON_COLORS } from "@/components/explain/reasons";
import { departmentColors } from "@/components/ui/department-color";
import { useT } from "@/components/ui/language";
import { text } from "./text";

const DEPARTMENTS_SHOWN = 8;

export function Legend({ departments }: Pick<Directory, "departments">): ReactNode {
  const t = useT();
  const largest = [...departments].sort(([, a], [, b]) => b - a).slice(0, DEPARTMENTS_SHOWN);
  const more = departments.size - largest.length;
  return (
    <ul
      aria-label={t(text.legend)}
      className="flex min-w-0 flex-1 flex-wrap items-center gap-x-4 gap-y-1 pr-2 text-xs text-muted"
    >
      {largest.map(([name]) => (
        <li key={name} className="flex items-center gap-1.5">
          <span className="size-2 rounded-full" style={{ background: departmentColors(name).solid }} />
          <span className="max-w-28 truncate">{name}</span>
        </li>
      ))}
      {more > 0 && <li>{t(text.moreDepartments(more))}</li>}
      <li className="flex items-center gap-1.5 sm:ml-auto">
        <span className="w-5 border-t-2 border-dashed" style={{ borderColor: REASON_COLORS.pair.line }} />
        {t(text.pair)}
      </li>
    </ul>
  );
}
