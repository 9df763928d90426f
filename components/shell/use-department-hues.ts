import { useLayoutEffect } from "react";
import { distinctHues } from "@/components/ui/department-color";

/** Sets the hues on the root, where every badge, chart and dialog finds them without drawing again. */
export function useDepartmentHues(departments?: ReadonlyMap<string, number>): void {
  useLayoutEffect(() => {
    const { style } = document.documentElement;
    const hues = distinctHues(departments ?? new Map());
    for (const [variable, hue] of hues) style.setProperty(variable, String(hue));
    return () => hues.forEach((_, variable) => style.removeProperty(variable));
  }, [departments]);
}
