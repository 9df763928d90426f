"use client";

import type { ReactNode } from "react";
import { useApi } from "@/components/api/use-api";
import { VanishedNotice } from "@/components/doctor/vanished-notice";
import { useT } from "@/components/ui/language";
import { PageHeader } from "@/components/ui/page-header";
import { QueryBoundary } from "@/components/ui/query-boundary";
import { PolicyForm } from "./policy-form";
import { text } from "./text";

export function PoliciesPage(): ReactNode {
  const t = useT();
  const policies = useApi("org", "getPolicies");
  return (
    <>
      <PageHeader title={t(text.title)} description={t(text.description)} />
      <VanishedNotice />
      <QueryBoundary query={policies}>
        {(saved) => <PolicyForm saved={saved} current={!policies.error} />}
      </QueryBoundary>
    </>
  );
}
