"use client";

import type { ReactNode } from "react";
import { departmentColors } from "./department-color";
import { useT } from "./language";
import { text } from "./text";

export function DepartmentBadge({ department }: { department: string }): ReactNode {
  const t = useT();
  if (!department)
    return <span className="text-xs font-normal whitespace-nowrap text-muted">{t(text.noDepartment)}</span>;
  const { fill, ink } = departmentColors(department);
  return (
    <span
      title={department}
      className="inline-block h-5 max-w-[min(10rem,100%)] shrink-0 truncate rounded-full px-2 align-middle text-xs/5 font-medium"
      style={{ background: fill, color: ink }}
    >
      {department}
    </span>
  );
}
