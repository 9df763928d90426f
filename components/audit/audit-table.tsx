"use client";

import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import { IconButton } from "@/components/ui/button";
import { Code } from "@/components/ui/code";
import { common } from "@/components/ui/common-text";
import { Dialog } from "@/components/ui/dialog";
import { Fact, Facts } from "@/components/ui/facts";
import { useT } from "@/components/ui/language";
import type { Column } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import { VirtualTable } from "@/components/ui/virtual-table";
import type { AuditItem } from "@/lib/operations/audit/list-audit";
import { eventText } from "./event-text";
import { reasonText } from "./reason-text";
import { RowEvent, RowLink, RowParties } from "./row-parts";
import { text } from "./text";

interface AuditTableProps {
  rows: AuditItem[];
  /** The one that the rows were filtered by. */
  agent: string | null;
  onEndReached(): void;
}

export function AuditTable({ rows, agent, onEndReached }: AuditTableProps): ReactNode {
  const t = useT();
  const [opened, setOpened] = useState<AuditItem>();
  const columns: Column<AuditItem>[] = [
    {
      key: "time",
      header: t(text.time),
      className: "w-52 text-muted max-md:hidden",
      cell: ({ at }) => <Time exact value={at} />,
    },
    {
      key: "event",
      header: t(text.event),
      className: "w-60 max-md:hidden min-[87.5rem]:w-76",
      cell: (row) => <RowEvent row={row} />,
    },
    {
      key: "parties",
      header: t(text.parties),
      cell: (row) => (
        <>
          <span className="my-1 flex items-center gap-2 text-xs text-muted md:hidden">
            <RowEvent row={row} />
            <Time value={row.at} />
          </span>
          <RowParties row={row} agent={agent} />
        </>
      ),
    },
    {
      key: "reason",
      header: t(common.reason),
      className: "w-44 truncate text-muted max-xl:hidden",
      cell: ({ reason }) => t(reasonText(reason)),
    },
    {
      key: "details",
      header: t(common.details),
      hideHeader: true,
      className: "w-10 pr-1! pl-0! sm:w-28",
      cell: (row) => (
        <span className="flex items-center justify-end gap-1">
          <span className="max-sm:hidden">
            <RowLink row={row} />
          </span>
          <IconButton icon={ChevronRight} label={t(common.details)} onClick={() => setOpened(row)} />
        </span>
      ),
    },
  ];
  return (
    <>
      <VirtualTable
        label={t(text.title)}
        columns={columns}
        rows={rows}
        rowKey={({ id }) => id}
        className="max-h-[max(24rem,calc(100dvh-17rem))]"
        onEndReached={onEndReached}
      />
      {opened && <RowDialog row={opened} onClose={() => setOpened(undefined)} />}
    </>
  );
}

/** The details keep the names that they have in the log. */
function RowDialog({ row, onClose }: { row: AuditItem; onClose(): void }): ReactNode {
  const t = useT();
  const { words } = eventText(row);
  const facts: [string, ReactNode][] = [
    [t(text.time), <Time key="time" exact value={row.at} />],
    [t(text.parties), [row.who, row.targets.join(", ")].filter(Boolean).join(" → ")],
    [t(common.reason), row.reason],
    ...Object.entries(row.details),
  ];
  return (
    <Dialog
      size="md"
      title={words ? t(words) : row.event}
      description={words && <Code>{row.event}</Code>}
      onClose={onClose}
    >
      <Facts>
        {facts.map(
          ([label, value]) =>
            value && (
              <Fact key={label} label={label}>
                {value}
              </Fact>
            ),
        )}
      </Facts>
      <RowLink row={row} />
    </Dialog>
  );
}
