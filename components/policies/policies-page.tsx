"use client";

import type { ReactNode } from "react";
import { useApi } from "@/components/api/use-api";
import { useT } from "@/components/ui/language";
import { PageHeader } from "@/components/ui/page-header";
import { QueryBoundary } from "@/components/ui/query-boundary";
import type { PoliciesView } from "@/lib/operations/grants/policies";
import { PolicyForm } from "./policy-form";
import { text } from "./text";

export function PoliciesPage(): ReactNode {
  const t = useT();
  const policies = useApi<PoliciesView>("org", "/api/policies");
  return (
    <>
      <PageHeader title={t(text.title)} description={t(text.description)} />
      <QueryBoundary query={policies}>
        {(saved) => <PolicyForm saved={saved} current={!policies.error} />}
      </QueryBoundary>
    </>
  );
}
