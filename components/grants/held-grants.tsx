"use client";

import type { ReactNode } from "react";
import { withQuery } from "@/components/api/client";
import { useApi } from "@/components/api/use-api";
import { openActions, showEntity } from "@/lib/grants/grant";
import type { GrantView } from "@/lib/operations/grants/grant-view";

/** The grants in which `agent` is the delegate, and that have not ended. None for "". */
export function useHeldGrants(agent: string): GrantView[] {
  const path = withQuery("/api/grants", { state: "active", delegate: agent, limit: 200 });
  return useApi<{ items: GrantView[] }>("store", path, { enabled: agent !== "" }).data?.items ?? [];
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
