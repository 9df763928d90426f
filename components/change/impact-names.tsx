"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { AgentName } from "@/components/agents/agent-name";
import { useT } from "@/components/ui/language";
import { QueryBoundary } from "@/components/ui/query-boundary";
import { VirtualTable } from "@/components/ui/virtual-table";
import type { Pair } from "@/lib/policy/rules";
import { type ChangeRequest, dryRun, type NamesQuery } from "./request";
import { text } from "./text";

const MOST_NAMES = 1000;

/** The routes behind a total, or behind one group of it. */
export type Slice = Omit<NamesQuery, "limit"> & { total: number };

export function ImpactNames({
  request,
  slice: { total, ...which },
}: {
  request: ChangeRequest;
  slice: Slice;
}): ReactNode {
  const t = useT();
  const names = useQuery({
    queryKey: ["impact-names", request, which],
    queryFn: async () => (await dryRun(request, { ...which, limit: MOST_NAMES })).impact.names ?? [],
    gcTime: 0,
    meta: { frozen: true },
  });
  const columns = [
    { key: "sender", header: t(text.sender), cell: ([sender]: Pair) => <AgentName id={sender} /> },
    { key: "target", header: t(text.target), cell: ([, target]: Pair) => <AgentName id={target} /> },
  ];
  return (
    <QueryBoundary query={names}>
      {(pairs) => (
        <>
          <VirtualTable
            label={t(text.names)}
            columns={columns}
            rows={pairs}
            rowKey={(pair) => pair.join(" ")}
            className="max-h-56"
          />
          {pairs.length < total && <p className="text-xs text-muted">{t(text.someNames(pairs.length, total))}</p>}
        </>
      )}
    </QueryBoundary>
  );
}
