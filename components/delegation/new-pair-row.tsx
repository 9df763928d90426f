"use client";

import { X } from "lucide-react";
import type { ReactNode } from "react";
import { AgentPicker } from "@/components/agents/agent-picker";
import { editText } from "@/components/change/edit-text";
import { Arrow } from "@/components/change/edit-values";
import { IconButton } from "@/components/ui/button";
import { useT } from "@/components/ui/language";
import type { Pair } from "@/lib/policy/rules";
import { text } from "./text";

interface NewPairRowProps {
  members: Pair;
  repeated: boolean;
  onChange(members: Pair): void;
  onRemove(): void;
}

export function NewPairRow({ members: [first, second], repeated, onChange, onRemove }: NewPairRowProps): ReactNode {
  const t = useT();
  return (
    <li className="grid grid-cols-[minmax(0,1fr)_auto] items-center gap-x-1 gap-y-1 py-1.5 pr-1 pl-1.5">
      <div className="grid items-center gap-1.5 max-sm:[&>svg]:hidden sm:grid-cols-[minmax(0,1fr)_auto_minmax(0,1fr)]">
        <AgentPicker
          label={t(text.firstMember)}
          value={first}
          filter={({ id }) => id !== second}
          onChange={(id) => onChange([id, second])}
        />
        <Arrow both label={t(editText.bothWays)} />
        <AgentPicker
          label={t(text.secondMember)}
          value={second}
          filter={({ id }) => id !== first}
          onChange={(id) => onChange([first, id])}
        />
      </div>
      <IconButton icon={X} label={t(text.removeNewPair)} onClick={onRemove} />
      {repeated && <p className="px-1 text-xs text-warning">{t(text.repeated)}</p>}
    </li>
  );
}
