"use client";

import type { ReactNode } from "react";
import { withQuery } from "@/components/api/client";
import { useApi } from "@/components/api/use-api";
import { showEntity } from "@/lib/grants/grant";
import type { GrantView } from "@/lib/operations/grants/grant-view";

/** The grants in which `agent` is the delegate, and that have not ended. None for "". */
export function useHeldGrants(agent: string): GrantView[] {
  const path = withQuery("/api/grants", { state: "active", delegate: agent, limit: 200 });
  return useApi<{ items: GrantView[] }>("store", path, { enabled: agent !== "" }).data?.items ?? [];
}

export function GrantOptions({ grants }: { grants: GrantView[] }): ReactNode {
  return grants.map(({ delegation_id: id, delegator, resource_scope }) => (
    <option key={id} value={id}>{`${delegator} · ${showEntity(resource_scope)} · ${id}`}</option>
  ));
}
