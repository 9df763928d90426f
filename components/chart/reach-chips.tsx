"use client";

import { type ReactNode, useState } from "react";
import { AgentList } from "@/components/agents/agent-picker";
import { REASON_COLORS, REASON_LABELS } from "@/components/explain/reasons";
import { useT } from "@/components/ui/language";
import { Popover } from "@/components/ui/popover";
import { number } from "@/lib/common/number";
import type { ReachGroup } from "@/lib/operations/chart/chart";
import { text } from "./text";

interface ChipProps {
  label: string;
  ids: readonly string[];
  color: string;
  onChoose(id: string): void;
}

/** A count that opens onto the names behind it. */
export function CountChip({ label, ids, color, onChoose }: ChipProps): ReactNode {
  const [members, setMembers] = useState<ReadonlySet<string>>();
  const trigger = (
    <button
      type="button"
      className="inline-flex h-7 shrink-0 items-center gap-1.5 rounded-full border px-2.5 text-xs hover:bg-hover"
    >
      <span className="size-2 rounded-full" style={{ background: color }} />
      {label} <span className="font-semibold tabular-nums">{number(ids.length)}</span>
    </button>
  );
  function choose(id: string): void {
    setMembers(undefined);
    onChoose(id);
  }
  return (
    <Popover
      trigger={trigger}
      label={label}
      open={members !== undefined}
      onOpenChange={(open) => setMembers(open ? new Set(ids) : undefined)}
      className="flex min-h-10 w-96 flex-col"
    >
      <AgentList filter={({ id }) => members?.has(id) ?? false} onChange={choose} />
    </Popover>
  );
}

export function ReachChips({ groups, onChoose }: { groups: ReachGroup[]; onChoose(id: string): void }): ReactNode {
  const t = useT();
  const total = groups.reduce((sum, { ids }) => sum + ids.length, 0);
  return (
    <>
      <span className="shrink-0 text-muted">{t(text.reaches(total))}</span>
      {groups.map(({ reason, ids }) => (
        <CountChip
          key={reason}
          label={t(REASON_LABELS[reason])}
          ids={ids}
          color={REASON_COLORS[reason].line}
          onChoose={onChoose}
        />
      ))}
    </>
  );
}
