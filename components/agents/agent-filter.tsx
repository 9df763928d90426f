"use client";

import type { ReactNode } from "react";
import { common } from "@/components/ui/common-text";
import { useT } from "@/components/ui/language";
import { AgentPicker } from "./agent-picker";

interface AgentFilterProps {
  value: string | null;
  onChange(id: string | null): void;
}

/** Narrows a list to one employee, present or removed. It goes in the row of filters just above the list. */
export function AgentFilter({ value, onChange }: AgentFilterProps): ReactNode {
  const t = useT();
  return (
    <div className="min-w-0 grow basis-40 sm:w-56 sm:flex-none">
      <AgentPicker
        label={t(common.employee)}
        noneLabel={t(common.allEmployees)}
        anyId
        value={value}
        onChange={(id) => onChange(id || null)}
      />
    </div>
  );
}
