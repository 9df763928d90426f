"use client";

import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { useT } from "@/components/ui/language";
import { AgentName } from "./agent-name";
import { type Agent, useAgent } from "./directory";
import { text } from "./text";

export function ManagerName({ agent: { reports_to } }: { agent: Agent }): ReactNode {
  const t = useT();
  const { unknown } = useAgent(reports_to ?? "");
  if (!reports_to)
    return <span className="text-xs text-muted">{t(reports_to === null ? text.hiddenManager : text.noManager)}</span>;
  return (
    <span className="flex min-w-0 items-center gap-1.5">
      <AgentName id={reports_to} link badge={false} />
      {unknown && <Badge tone="warning">{t(text.missingManager)}</Badge>}
    </span>
  );
}
