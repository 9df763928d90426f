"use client";

import type { ReactNode } from "react";
import { AgentName } from "@/components/agents/agent-name";
import { DepartmentBadge } from "@/components/ui/department-badge";
import { useT } from "@/components/ui/language";
import type { Guardrail, Party } from "@/lib/policy/guardrails";
import { text } from "./text";

function PartyName({ type, name }: Party): ReactNode {
  return type === "agent" ? <AgentName id={name} badge={false} /> : <DepartmentBadge department={name} />;
}

export function RuleSentence({ rule }: { rule: Guardrail }): ReactNode {
  const t = useT();
  return (
    <span className="flex flex-wrap items-center gap-x-2 gap-y-1">
      <PartyName {...rule.from} /> <span>{t(text.kinds[rule.kind].verb)}</span> <PartyName {...rule.to} />
    </span>
  );
}
