"use client";

import { Minus, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { DepartmentBadge } from "@/components/ui/department-badge";
import { useT } from "@/components/ui/language";
import { number } from "@/lib/common/number";
import type { Impact } from "@/lib/policy/impact";
import { editText } from "./edit-text";
import { Arrow } from "./edit-values";
import { ImpactNames, type Slice } from "./impact-names";
import type { ChangeRequest } from "./request";
import { text } from "./text";

interface SideProps {
  impact: Impact;
  side: Slice["side"];
  open?: Slice;
  onToggle?(slice?: Slice): void;
}

function Side({ impact, side, open, onToggle }: SideProps): ReactNode {
  const t = useT();
  const total = impact[side];
  const isOpen = (from?: string, to?: string): boolean => open?.side === side && open.from === from && open.to === to;
  const toggle = (slice: Slice): void => onToggle?.(isOpen(slice.from, slice.to) ? undefined : slice);
  return (
    <div className="min-w-0 rounded-lg border p-1.5">
      <div className="flex min-h-7 items-center gap-1.5 pl-1.5">
        {side === "gained" ? <Plus className="text-success" /> : <Minus className="text-warning" />}
        <p className={total > 0 ? "mr-auto font-semibold" : "mr-auto text-muted"}>{t(text.sides[side](total))}</p>
        {total > 0 && onToggle && (
          <Button variant="ghost" size="sm" aria-expanded={isOpen()} onClick={() => toggle({ side, total })}>
            {t(isOpen() ? text.hideNames : text.showNames)}
          </Button>
        )}
      </div>
      {impact[`${side}_groups`].map(({ from, to, count }) => (
        <button
          key={JSON.stringify([from, to])}
          type="button"
          disabled={!onToggle}
          aria-expanded={onToggle && isOpen(from, to)}
          onClick={() => toggle({ side, from, to, total: count })}
          className="flex h-7 w-full items-center gap-1.5 rounded px-1.5 *:shrink enabled:hover:bg-sunken disabled:cursor-default aria-expanded:bg-hover"
        >
          <DepartmentBadge department={from} />
          <Arrow label={t(editText.oneWay)} />
          <DepartmentBadge department={to} />
          <span className="ml-auto text-muted tabular-nums">{number(count)}</span>
        </button>
      ))}
    </div>
  );
}

/** Who gains and who loses. Given the `request`, a total or a group opens onto the names. */
export function ImpactView({ impact, request }: { impact: Impact; request?: ChangeRequest }): ReactNode {
  const t = useT();
  const [open, setOpen] = useState<Slice>();
  const unchanged = impact.gained + impact.lost === 0;
  const onToggle = request && setOpen;
  return (
    <section aria-label={t(text.impact)} className="space-y-2">
      <div>
        <h3 className="font-medium">{t(text.impact)}</h3>
        <p className="text-muted">{t(unchanged ? text.noImpact : text.impactMeaning)}</p>
      </div>
      {!unchanged && (
        <div className="grid gap-2 sm:grid-cols-2">
          <Side impact={impact} side="gained" open={open} onToggle={onToggle} />
          <Side impact={impact} side="lost" open={open} onToggle={onToggle} />
        </div>
      )}
      {open && request && <ImpactNames request={request} slice={open} />}
    </section>
  );
}
