"use client";

import type { ReactNode } from "react";
import { AgentName } from "@/components/agents/agent-name";
import { useApi } from "@/components/api/use-api";
import { explainHref, REASON_LABELS } from "@/components/explain/reasons";
import { common } from "@/components/ui/common-text";
import { Dialog } from "@/components/ui/dialog";
import { useT } from "@/components/ui/language";
import { Link } from "@/components/ui/link";
import { QueryBoundary } from "@/components/ui/query-boundary";
import type { Column } from "@/components/ui/table";
import { VirtualTable } from "@/components/ui/virtual-table";
import type { MatrixName } from "@/lib/operations/chart/matrix";
import { text } from "./text";

export function NamesDialog({ from, to, onClose }: { from: string; to: string; onClose(): void }): ReactNode {
  const t = useT();
  const query = useApi("org", "getMatrixNames", { from, to });
  const columns: Column<MatrixName>[] = [
    { key: "sender", header: t(common.sender), cell: ({ sender }) => <AgentName id={sender} badge={false} link /> },
    { key: "target", header: t(common.target), cell: ({ target }) => <AgentName id={target} badge={false} link /> },
    {
      key: "reason",
      header: t(text.why),
      className: "w-20 sm:w-28",
      cell: ({ sender, target, reason }) => (
        <Link className="link" href={explainHref(sender, target)}>
          {t(REASON_LABELS[reason])}
        </Link>
      ),
    },
  ];
  return (
    <Dialog
      size="md"
      title={t(text.route(from, to))}
      description={query.data && t(text.share(query.data))}
      onClose={onClose}
    >
      <QueryBoundary query={query}>
        {({ items, allowed }) => (
          <>
            <VirtualTable
              label={t(text.names)}
              columns={columns}
              rows={items}
              rowKey={({ sender, target }) => `${sender} ${target}`}
              className="max-h-96"
            />
            {items.length < allowed && <p className="text-xs text-muted">{t(text.firstOnly(items.length))}</p>}
          </>
        )}
      </QueryBoundary>
    </Dialog>
  );
}
