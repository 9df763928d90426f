"use client";

import type { ReactNode } from "react";
import { AgentPicker } from "@/components/agents/agent-picker";
import { useT } from "@/components/ui/language";
import { workText } from "./text";

export function AgentFilter({
  value,
  onChange,
}: {
  value: string | null;
  onChange(id: string | null): void;
}): ReactNode {
  const t = useT();
  return (
    <div className="min-w-0 grow sm:w-64 sm:grow-0">
      <AgentPicker
        label={t(workText.employee)}
        noneLabel={t(workText.everyone)}
        value={value}
        onChange={(id) => onChange(id || null)}
      />
    </div>
  );
}
