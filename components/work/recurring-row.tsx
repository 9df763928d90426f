"use client";

import { ListOrdered } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { useAction } from "@/components/api/use-api";
import { withQuery } from "@/components/api/with-query";
import { ActionDialog } from "@/components/ui/action-dialog";
import { common } from "@/components/ui/common-text";
import { useT } from "@/components/ui/language";
import { MenuItem } from "@/components/ui/menu";
import { RowMenu } from "@/components/ui/row-menu";
import { Switch } from "@/components/ui/switch";
import { Time } from "@/components/ui/time";
import { toast } from "@/components/ui/toast";
import type { WorkItem } from "@/lib/operations/work/show-work";
import { StateBadge } from "./state-badge";
import { workText } from "./text";
import { Why } from "./why";
import { WorkButton } from "./work-dialog";

interface RecurringRowProps {
  item: { id: string; name: string; last: WorkItem | null };
  on: boolean;
  onSwitch(on: boolean): Promise<unknown>;
  onRemove(): Promise<unknown>;
  editable: boolean;
  onEdit?(): void;
  /** When it fires, and for whom. */
  trigger: ReactNode;
  instructions: string;
}

/** A schedule or an autopilot rule: something that makes work again and again. */
export function RecurringRow(props: RecurringRowProps): ReactNode {
  const { item, on, onSwitch, onRemove, editable, onEdit, trigger, instructions } = props;
  const t = useT();
  const router = useRouter();
  const [removing, setRemoving] = useState(false);
  const toggle = useAction(onSwitch);

  return (
    <li aria-label={item.name} className="flex items-start gap-3 px-3 py-3">
      <div className="flex pt-0.5">
        <Switch
          label={t(workText.enable(item.name))}
          checked={on}
          disabled={!editable}
          onCheckedChange={(wanted) => toggle.mutate(wanted, { onError: (error) => toast(error.message, "danger") })}
        />
      </div>
      <div className="grid min-w-0 flex-1 gap-x-6 gap-y-2 md:grid-cols-[3fr_3fr_2fr] *:min-w-0">
        <div className="wrap-anywhere">
          <h2 className="line-clamp-2 font-medium">{item.name}</h2>
          {instructions !== item.name && (
            <p title={instructions.slice(0, 1000)} className="line-clamp-2 text-muted">
              {instructions}
            </p>
          )}
        </div>
        <div className="space-y-0.5 wrap-anywhere">{trigger}</div>
        <LastRun work={item.last} />
      </div>
      <RowMenu
        name={item.name}
        onEdit={editable ? onEdit : undefined}
        onRemove={editable ? () => setRemoving(true) : undefined}
      >
        <MenuItem icon={ListOrdered} onSelect={() => router.push(withQuery("/queue", { source_id: item.id }))}>
          {t(workText.allRuns)}
        </MenuItem>
      </RowMenu>
      {removing && (
        <ActionDialog
          danger
          title={t(common.askRemove(item.name))}
          description={t(workText.removeBody)}
          confirmLabel={t(common.remove)}
          send={onRemove}
          onClose={() => setRemoving(false)}
        />
      )}
    </li>
  );
}

function LastRun({ work }: { work: WorkItem | null }): ReactNode {
  const t = useT();
  if (!work) return <p className="text-muted">{t(workText.neverRan)}</p>;
  return (
    <div className="text-muted">
      <WorkButton id={work.id} className="relative flex items-center gap-2">
        <span className="sr-only">{t(workText.lastRun)}</span>
        <StateBadge state={work.state} /> <Time value={work.created_at} />
      </WorkButton>
      <p className="text-xs wrap-anywhere">
        <Why {...work} />
      </p>
    </div>
  );
}
