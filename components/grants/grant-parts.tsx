"use client";

import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Code } from "@/components/ui/code";
import { useT } from "@/components/ui/language";
import type { Tone } from "@/components/ui/tone";
import type { GrantState, GrantView } from "@/lib/operations/grants/grant-view";
import { text } from "./text";

const STATE_TONES: Record<GrantState, Tone> = {
  active: "success",
  scheduled: "info",
  suspended: "warning",
  expired: "neutral",
  revoked: "neutral",
};

/** A grant expires with no write for the pulse to notice. */
export const CLOCK_MS = 5000;

export function hasEnded({ state }: GrantView): boolean {
  return state === "expired" || state === "revoked";
}

export function StateBadge({ grant }: { grant: GrantView }): ReactNode {
  const t = useT();
  return (
    <Badge tone={STATE_TONES[grant.state]} title={grant.cause ?? undefined}>
      {t(text.states[grant.state])}
    </Badge>
  );
}

export function ActionList({ actions }: { actions: readonly string[] }): ReactNode {
  return (
    <span className="flex flex-wrap gap-1">
      {actions.map((action) => (
        <Code key={action}>{action}</Code>
      ))}
    </span>
  );
}
