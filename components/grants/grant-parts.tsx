"use client";

import { ArrowRight } from "lucide-react";
import type { ReactNode } from "react";
import { AgentName } from "@/components/agents/agent-name";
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

export function grantPath(id: string): string {
  return `/api/grants/${encodeURIComponent(id)}`;
}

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

export function Parties({ grant }: { grant: GrantView }): ReactNode {
  const t = useT();
  return (
    <span className="relative inline-flex max-w-full flex-wrap items-center gap-x-1.5">
      <AgentName id={grant.delegator} badge={false} />
      <ArrowRight className="size-3.5 text-muted" />
      <span className="sr-only"> {t(text.to)} </span>
      <AgentName id={grant.delegate} badge={false} />
    </span>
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
