"use client";

import type { ReactNode } from "react";
import { OrgProblem } from "@/components/agents/org-problem";
import { useApi } from "@/components/api/use-api";
import { useViewer } from "@/components/api/viewer";
import { Badge } from "@/components/ui/badge";
import { useT } from "@/components/ui/language";
import { PageHeader } from "@/components/ui/page-header";
import { QueryBoundary } from "@/components/ui/query-boundary";
import { RulesForm } from "./rules-form";
import { StatusPanel } from "./status-panel";
import { text } from "./text";

export function DelegationPage(): ReactNode {
  const t = useT();
  const { isAdmin } = useViewer();
  const delegation = useApi("org", "getDelegation");
  return (
    <>
      <PageHeader
        title={t(text.title)}
        description={t(text.description)}
        actions={!isAdmin && <Badge>{t(text.readOnly)}</Badge>}
      />
      <OrgProblem />
      <QueryBoundary query={delegation}>
        {(saved) => (
          <div className="grid grid-cols-1 items-start gap-8 xl:grid-cols-[minmax(0,1fr)_19rem]">
            <RulesForm saved={saved} current={!delegation.isError} />
            <StatusPanel saved={saved} />
          </div>
        )}
      </QueryBoundary>
    </>
  );
}
