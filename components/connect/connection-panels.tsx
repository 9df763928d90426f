"use client";

import type { ReactNode } from "react";
import { useApi } from "@/components/api/use-api";
import { QueryBoundary } from "@/components/ui/query-boundary";
import { CapabilitiesPanel } from "./capabilities-panel";
import { ServersPanel } from "./servers-panel";
import { StatusPanel } from "./status-panel";

/** The pulse does not watch a runtime's own settings files. */
const REFRESH_MS = 1500;

/** Shown on an employee's page, under the profile. */
export function ConnectionPanels({ agentId }: { agentId: string }): ReactNode {
  const query = useApi("org", "getConnection", { id: agentId }, { refetchInterval: REFRESH_MS });
  return (
    <QueryBoundary query={query}>
      {(connection) => (
        <div className="grid grid-cols-1 items-start gap-8 md:grid-cols-[minmax(0,3fr)_minmax(0,2fr)]">
          <div className="space-y-8">
            <StatusPanel connection={connection} />
            {connection.capabilities && <CapabilitiesPanel connection={connection} saved={connection.capabilities} />}
          </div>
          {connection.servers && <ServersPanel connection={connection} servers={connection.servers} />}
        </div>
      )}
    </QueryBoundary>
  );
}
