"use client";

import type { ReactNode } from "react";
import { useApi } from "@/components/api/use-api";
import { openActions, showEntity } from "@/lib/grants/grant";
import type { GrantView } from "@/lib/operations/grants/grant-view";

/** The grants in which `agent` is the delegate, and that have not ended. None for "". */
export function useHeldGrants(agent: string): GrantView[] {
  const held = { state: "active", delegate: agent, limit: 200 } as const;
  return useApi("store", "listGrants", held, { enabled: agent !== "" }).data?.items ?? [];
}

export function GrantOptions({ grants }: { grants: GrantView[] }): ReactNode {
  return grants.map((grant) => (
    <option key={grant.delegation_id} value={grant.delegation_id}>
      {[showEntity(grant.resource_scope), openActions(grant).join(", "), grant.delegator, grant.delegation_id].join(
        " · ",
      )}
    </option>
  ));
}
