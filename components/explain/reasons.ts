import { withQuery } from "@/components/api/with-query";
import type { Text } from "@/lib/common/text";
import type { AllowReason } from "@/lib/policy/decide";

/** What the target is to the sender. */
export const REASON_LABELS: Record<AllowReason, Text> = {
  own_work: { en: "Itself", zh: "自己" },
  system_sender: { en: "System", zh: "系統來源" },
  open_policy: { en: "Open policy", zh: "完全開放" },
  manages: { en: "Below", zh: "下屬" },
  reports_to: { en: "Above", zh: "上級" },
  same_department: { en: "Same dept.", zh: "同部門" },
  pair: { en: "Pair", zh: "配對" },
  one_way_pair: { en: "One-way", zh: "單向配對" },
};

type Colors = { line: string; fill: string; ink: string };

function colorsOf(tone: "accent" | "success" | "warning", line: string): Colors {
  return { line, fill: `var(--color-${tone}-soft)`, ink: `var(--color-${tone})` };
}

const LINE = colorsOf("accent", "light-dark(#7f84ea, #7f86ee)");
const CIRCLE = colorsOf("success", "light-dark(#35a06c, #3fa874)");
const LISTED = colorsOf("warning", "light-dark(#d99114, #d9a441)");

/** One colour for a reporting line, one for belonging to the same circle, and one for being listed. */
export const REASON_COLORS: Record<AllowReason, Colors> = {
  own_work: CIRCLE,
  system_sender: CIRCLE,
  open_policy: CIRCLE,
  manages: LINE,
  reports_to: LINE,
  same_department: CIRCLE,
  pair: LISTED,
  one_way_pair: LISTED,
};

export function explainHref(from: string, to?: string): string {
  return withQuery("/explain", { from, to });
}
