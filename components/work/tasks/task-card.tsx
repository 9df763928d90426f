"use client";

import { Ellipsis } from "lucide-react";
import type { ReactNode } from "react";
import { Party } from "@/components/agents/parties";
import { Badge } from "@/components/ui/badge";
import { IconButton } from "@/components/ui/button";
import { common } from "@/components/ui/common-text";
import { useT } from "@/components/ui/language";
import { Menu, MenuChoice } from "@/components/ui/menu";
import { Time } from "@/components/ui/time";
import type { Task } from "@/lib/operations/tasks/read-tasks";
import { TASK_STATUSES, type TaskStatus } from "@/lib/policy/work";
import { priorityText, statusText, text } from "./text";

const PRIORITY_TONES = { low: "neutral", high: "warning", urgent: "danger" } as const;

export const DRAGGED_TASK = "application/x-orgate-task";

export interface TaskActions {
  onOpen(id: string): void;
  onMove(id: string, status: TaskStatus): void;
}

export function Assignee({ task: { assigned_to } }: { task: Task }): ReactNode {
  const t = useT();
  return assigned_to === "" ? <span className="text-muted">{t(text.unassigned)}</span> : <Party id={assigned_to} />;
}

export function TaskCard({ task, onOpen, onMove }: { task: Task } & TaskActions): ReactNode {
  const t = useT();
  const { id, title, status, priority, editable } = task;
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-element-interactions -- the menu does the same by keyboard
    <li
      draggable={editable}
      onDragStart={({ dataTransfer }) => dataTransfer.setData(DRAGGED_TASK, id)}
      className="space-y-1 rounded-md border bg-surface px-2.5 py-2 shadow-control"
    >
      <div className="flex items-start justify-between gap-1">
        <button
          type="button"
          className="min-h-6 min-w-0 rounded text-left font-medium hover:underline"
          onClick={() => onOpen(id)}
        >
          <span className="line-clamp-3 wrap-anywhere">{title}</span>
        </button>
        {editable && (
          <Menu trigger={<IconButton icon={Ellipsis} label={t(common.actionsFor(title))} className="-my-1 -mr-1.5" />}>
            <MenuChoice
              label={t(text.moveTo)}
              value={status}
              onChange={(chosen) => onMove(id, chosen)}
              options={TASK_STATUSES.map((value) => ({ value, label: t(statusText[value]) }))}
            />
          </Menu>
        )}
      </div>
      <div className="flex flex-wrap items-center gap-x-2 gap-y-1 text-xs text-muted">
        {priority !== "medium" && <Badge tone={PRIORITY_TONES[priority]}>{t(priorityText[priority])}</Badge>}
        <Assignee task={task} />
        <span className="ml-auto">
          <Time value={task.updated_at} />
        </span>
      </div>
    </li>
  );
}
