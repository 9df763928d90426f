"use client";

import type { ReactNode } from "react";
import { Handover, Party } from "@/components/agents/parties";
import type { WorkItem } from "@/lib/operations/work/show-work";

/** Who handed work over. What the dashboard sent is shown as the person's, where that was recorded. */
export function Sender({ id, person }: { id: string | null; person: string | null }): ReactNode {
  if (id !== "dashboard" || person === null) return <Party id={id} />;
  return <span className="min-w-0 wrap-anywhere">{person}</span>;
}

export function WorkParties({ work }: { work: WorkItem }): ReactNode {
  return (
    <Handover target={work.target}>
      <Sender id={work.sender} person={work.created_by} />
    </Handover>
  );
}
