"use client";

import { X } from "lucide-react";
import type { ReactNode } from "react";
import { AgentName } from "@/components/agents/agent-name";
import { useAgent } from "@/components/agents/directory";
import { editText } from "@/components/change/edit-text";
import { Arrow } from "@/components/change/edit-values";
import { Badge } from "@/components/ui/badge";
import { IconButton } from "@/components/ui/button";
import { useT } from "@/components/ui/language";
import type { Column } from "@/components/ui/table";
import { VirtualTable } from "@/components/ui/virtual-table";
import type { Pair } from "@/lib/policy/rules";
import { text } from "./text";

function Member({ id }: { id: string }): ReactNode {
  const t = useT();
  const { unknown } = useAgent(id);
  return (
    <div className="flex flex-wrap items-center gap-x-1.5 overflow-hidden max-sm:py-1 max-sm:*:flex-col max-sm:*:items-start max-sm:*:gap-y-0.5 max-sm:**:max-w-full">
      <AgentName id={id} link />
      {unknown && <Badge tone="warning">{t(text.unknownId)}</Badge>}
    </div>
  );
}

interface PairTableProps {
  label: string;
  pairs: readonly Pair[];
  oneWay?: boolean;
  onRemove?(pair: Pair): void;
}

export function PairTable({ label, pairs, oneWay = false, onRemove }: PairTableProps): ReactNode {
  const t = useT();
  const direction = <Arrow both={!oneWay} label={t(oneWay ? editText.oneWay : editText.bothWays)} />;
  const columns: Column<Pair>[] = [
    { key: "first", header: t(oneWay ? text.sender : text.employee), cell: ([first]) => <Member id={first} /> },
    { key: "direction", header: t(text.direction), hideHeader: true, className: "w-4 px-0!", cell: () => direction },
    { key: "second", header: t(oneWay ? text.target : text.partner), cell: ([, second]) => <Member id={second} /> },
  ];
  if (onRemove) {
    columns.push({
      key: "remove",
      header: t(text.remove),
      hideHeader: true,
      className: "w-10 px-1!",
      cell: (pair) => (
        <IconButton icon={X} label={t(text.removePair(pair))} className="align-middle" onClick={() => onRemove(pair)} />
      ),
    });
  }
  return (
    <VirtualTable
      label={label}
      columns={columns}
      rows={pairs}
      rowKey={(pair) => JSON.stringify(pair)}
      className="max-h-104"
    />
  );
}
