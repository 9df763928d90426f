import type { Text } from "@/lib/common/text";
import type { Policy } from "@/lib/policy/rules";

export const policyText: Record<Policy, { name: Text; meaning: Text }> = {
  department: {
    name: { en: "Department", zh: "同部門" },
    meaning: {
      en: "Employees delegate up and down their reporting line, within their department, and to their pairs.",
      zh: "AI 員工可以委派給上下級、同部門的同事，以及配對的對象。",
    },
  },
  hierarchy: {
    name: { en: "Hierarchy", zh: "僅限上下級" },
    meaning: {
      en: "Employees delegate only up and down their reporting line, and to their pairs.",
      zh: "AI 員工只能委派給上下級，以及配對的對象。",
    },
  },
  open: {
    name: { en: "Open", zh: "完全開放" },
    meaning: {
      en: "Any employee delegates to any other, whatever their place in the org.",
      zh: "任何 AI 員工都能委派給其他人，不論在組織中的位置。",
    },
  },
  none: {
    name: { en: "None", zh: "禁止委派" },
    meaning: {
      en: "No employee delegates to another. Older gateways read this as Department, so it cannot be chosen here.",
      zh: "AI 員工之間一律不能委派。舊版閘道會把它當成「同部門」，因此無法在這裡選用。",
    },
  },
};
