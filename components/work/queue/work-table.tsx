"use client";

import type { ReactNode } from "react";
import { common } from "@/components/ui/common-text";
import { useT } from "@/components/ui/language";
import type { Column } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import { VirtualTable } from "@/components/ui/virtual-table";
import type { WorkItem } from "@/lib/operations/work/show-work";
import { WorkParties } from "../sender";
import { StateBadge } from "../state-badge";
import { sourceText, workText } from "../text";
import { Why } from "../why";
import { WorkButton } from "../work-dialog";
import { text } from "./text";

function Summary(work: WorkItem): ReactNode {
  return (
    <div className="py-1">
      <WorkButton id={work.id} className="block truncate font-medium">
        {work.summary || work.name}
      </WorkButton>
      <p className="text-xs md:hidden">
        <WorkParties work={work} />
      </p>
      {work.message && (
        <p className="text-xs wrap-anywhere text-muted">
          <Why {...work} />
        </p>
      )}
    </div>
  );
}

export function WorkTable({ items, onEndReached }: { items: WorkItem[]; onEndReached?(): void }): ReactNode {
  const t = useT();
  const columns: Column<WorkItem>[] = [
    { key: "state", header: t(common.status), className: "w-26", cell: ({ state }) => <StateBadge state={state} /> },
    { key: "work", header: t(workText.work), cell: (work) => <Summary {...work} /> },
    {
      key: "parties",
      header: t(workText.parties),
      className: "w-[28%] max-md:hidden",
      cell: (work) => <WorkParties work={work} />,
    },
    {
      key: "source",
      header: t(workText.source),
      className: "w-30 text-muted max-xl:hidden",
      cell: ({ source }) => t(sourceText[source]),
    },
    {
      key: "created",
      header: t(common.created),
      className: "w-32 text-muted max-sm:hidden",
      cell: (work) => <Time value={work.created_at} />,
    },
  ];
  return (
    <VirtualTable
      label={t(text.title)}
      className="max-h-[max(24rem,calc(100dvh-20rem))]"
      columns={columns}
      rows={items}
      rowKey={({ id }) => id}
      onEndReached={onEndReached}
    />
  );
}
