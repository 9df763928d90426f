"use client";

import { clsx } from "clsx";
import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { Parties } from "@/components/agents/parties";
import { Badge } from "@/components/ui/badge";
import { IconButton } from "@/components/ui/button";
import { common } from "@/components/ui/common-text";
import { useT } from "@/components/ui/language";
import { type Column, Table } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import { number } from "@/lib/common/number";
import { openActions, showEntity } from "@/lib/grants/grant";
import type { GrantView } from "@/lib/operations/grants/grant-view";
import { StateBadge } from "./grant-parts";
import { text } from "./text";

export function GrantTable({ grants, onOpen }: { grants: GrantView[]; onOpen(id: string): void }): ReactNode {
  const t = useT();
  const columns: Column<GrantView>[] = [
    {
      key: "parties",
      header: t(text.parties),
      cell: (grant) => (
        <div className="max-w-80 py-1 max-sm:max-w-44">
          <Parties sender={grant.delegator} target={grant.delegate} />
          <p className="truncate text-xs text-muted">
            {grant.parent && `${t(text.subGrant)} · `}
            <span className="font-mono max-md:hidden">{grant.delegation_id}</span>
            <span className="font-mono md:hidden">{showEntity(grant.resource_scope)}</span>
          </p>
        </div>
      ),
    },
    {
      key: "gives",
      header: t(text.gives),
      className: "w-1/3 max-w-0 max-md:hidden",
      cell: (grant) => (
        <div className="font-mono text-xs/5">
          <Clipped>{showEntity(grant.resource_scope)}</Clipped>
          <Clipped className="text-muted">{openActions(grant).join(", ")}</Clipped>
        </div>
      ),
    },
    {
      key: "state",
      header: t(common.status),
      cell: (grant) => {
        const confirmed = grant.stages.filter((stage) => stage.confirmed_at).length;
        return (
          <div className="flex items-start gap-1 max-lg:flex-col">
            <StateBadge grant={grant} />
            {grant.stages.length > 0 && <Badge>{t(text.stageProgress(confirmed, grant.stages.length))}</Badge>}
          </div>
        );
      },
    },
    {
      key: "ends",
      header: t(text.ends),
      className: "text-muted max-sm:hidden",
      cell: (grant) => <Time value={grant.revoked_at ?? grant.expires} />,
    },
    ...(["uses", "refusals"] as const).map((key) => ({
      key,
      header: t(key === "uses" ? common.allowed : common.denied),
      className: "text-right tabular-nums max-lg:hidden",
      cell: (grant: GrantView) => <span className={grant[key] ? "" : "text-muted"}>{number(grant[key])}</span>,
    })),
    {
      key: "details",
      header: t(common.details),
      hideHeader: true,
      className: "w-px pl-0!",
      cell: ({ delegation_id: id }) => (
        <IconButton icon={ChevronRight} label={t(text.detailsOf(id))} onClick={() => onOpen(id)} />
      ),
    },
  ];
  return <Table label={t(text.title)} columns={columns} rows={grants} rowKey={(grant) => grant.delegation_id} />;
}

function Clipped({ children, className }: { children: string; className?: string }): ReactNode {
  return (
    <p title={children} className={clsx("truncate", className)}>
      {children}
    </p>
  );
}
