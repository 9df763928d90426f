"use client";

import type { ReactNode } from "react";
import { useDirectory } from "@/components/agents/directory";
import { distinctHues } from "@/components/ui/department-color";

/** Sets the hues on the root, where every badge, chart and dialog finds them without drawing again. */
export function DepartmentHues(): ReactNode {
  const hues = distinctHues(useDirectory().data?.departments ?? new Map());
  return <style>{`:root{${[...hues].map(([variable, hue]) => `${variable}:${hue}`).join(";")}}`}</style>;
}
