"use client";

import type { ReactNode } from "react";
import { useApi } from "@/components/api/use-api";
import { QueryBoundary } from "@/components/ui/query-boundary";
import type { ConnectionDetail } from "@/lib/operations/connect/get-connection";
import { CapabilitiesPanel } from "./capabilities-panel";
import { agentPath } from "./paths";
import { ServersPanel } from "./servers-panel";
import { StatusPanel } from "./status-panel";

/** The pulse does not watch a runtime's own settings files. */
const REFRESH_MS = 1500;

/** Shown on an employee's page, under the profile. */
export function ConnectionPanels({ agentId }: { agentId: string }): ReactNode {
  const query = useApi<ConnectionDetail>("org", agentPath(agentId, "connection"), { refetchInterval: REFRESH_MS });
  return (
    <QueryBoundary query={query}>
      {(connection) => (
        <>
          <StatusPanel connection={connection} />
          {connection.capabilities && <CapabilitiesPanel connection={connection} saved={connection.capabilities} />}
          {connection.servers && <ServersPanel connection={connection} servers={connection.servers} />}
        </>
      )}
    </QueryBoundary>
  );
}
