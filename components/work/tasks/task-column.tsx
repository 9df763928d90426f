"use client";

import { clsx } from "clsx";
import { type DragEvent, type ReactNode, useState } from "react";
import { usePages } from "@/components/api/use-pages";
import { useT } from "@/components/ui/language";
import { MoreButton } from "@/components/ui/more-button";
import { QueryBoundary } from "@/components/ui/query-boundary";
import { number } from "@/lib/common/number";
import type { TaskStatus } from "@/lib/policy/work";
import { WORK_TOPICS } from "../topics";
import { DRAGGED_TASK, type TaskActions, TaskCard } from "./task-card";
import { statusText, text } from "./text";

const CARDS_AT_A_TIME = 20;

export function TaskColumn({
  status,
  agent,
  ...actions
}: { status: TaskStatus; agent: string | null } & TaskActions): ReactNode {
  const t = useT();
  const [aimedAt, setAimedAt] = useState(false);
  const pages = usePages(WORK_TOPICS, "listTasks", { status, assigned_to: agent, limit: CARDS_AT_A_TIME });

  function aim(event: DragEvent): void {
    if (!event.dataTransfer.types.includes(DRAGGED_TASK)) return;
    event.preventDefault();
    setAimedAt(true);
  }

  function drop({ dataTransfer }: DragEvent): void {
    setAimedAt(false);
    actions.onMove(dataTransfer.getData(DRAGGED_TASK), status);
  }

  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-element-interactions -- each card's menu does the same by keyboard
    <section
      aria-label={t(statusText[status])}
      onDragOver={aim}
      onDragLeave={() => setAimedAt(false)}
      onDrop={drop}
      className={clsx(
        "min-w-0 flex-1 space-y-2 rounded-lg border p-2",
        aimedAt ? "border-accent bg-accent-soft" : "bg-canvas",
      )}
    >
      <h2 className="flex items-center gap-2 px-1 font-medium">
        {t(statusText[status])}{" "}
        <span className="font-normal text-muted tabular-nums">{pages.data && number(pages.data.counts[status])}</span>
      </h2>
      <QueryBoundary query={pages}>
        {({ items }) =>
          items.length === 0 ? (
            <p className="px-1 py-2 text-xs text-muted">{t(text.none)}</p>
          ) : (
            <ul className="space-y-2">
              {items.map((task) => (
                <TaskCard key={task.id} task={task} {...actions} />
              ))}
            </ul>
          )
        }
      </QueryBoundary>
      <MoreButton pages={pages} />
    </section>
  );
}
