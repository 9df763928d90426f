"use client";

import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { useT } from "@/components/ui/language";
import type { Tone } from "@/components/ui/tone";
import type { WorkState } from "@/lib/policy/work";
import { stateText } from "./text";

export const STATE_TONES: Record<WorkState, Tone> = {
  pending: "neutral",
  queued: "neutral",
  running: "info",
  done: "success",
  failed: "danger",
  interrupted: "warning",
  refused: "warning",
  cancelled: "neutral",
};

export function StateBadge({ state }: { state: WorkState }): ReactNode {
  const t = useT();
  return <Badge tone={STATE_TONES[state]}>{t(stateText[state])}</Badge>;
}
