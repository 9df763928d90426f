"use client";

import { Plus, Route } from "lucide-react";
import { parseAsStringLiteral, useQueryState } from "nuqs";
import { type ReactNode, useState } from "react";
import { withQuery } from "@/components/api/client";
import { useViewer } from "@/components/api/viewer";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { useT } from "@/components/ui/language";
import { PageHeader } from "@/components/ui/page-header";
import { QueryBoundary } from "@/components/ui/query-boundary";
import { Tabs } from "@/components/ui/tabs";
import type { Reply } from "@/lib/operations/operation";
import type { listPlans } from "@/lib/operations/work";
import { PLAN_STATES } from "@/lib/policy/work";
import { MoreButton } from "../more-button";
import { workText } from "../text";
import { usePages } from "../use-pages";
import { OpenWork } from "../work-dialog";
import { PlanCard } from "./plan-card";
import { PlanDialog } from "./plan-dialog";
import { planStateText, text } from "./text";

const TABS = ["all", ...PLAN_STATES] as const;
const PLANS_AT_A_TIME = 15;

export function PlansPage(): ReactNode {
  const t = useT();
  const { readOnly } = useViewer();
  const [creating, setCreating] = useState(false);
  const [tab, setTab] = useQueryState("tab", parseAsStringLiteral(TABS).withDefault("all"));
  const state = tab === "all" ? null : tab;
  const pages = usePages<Reply<typeof listPlans>>(withQuery("/api/plans", { state, limit: PLANS_AT_A_TIME }));
  const tabs = TABS.map((value) => ({ value, label: t(value === "all" ? text.all : planStateText[value]) }));

  const newButton = !readOnly && (
    <Button variant="primary" icon={Plus} onClick={() => setCreating(true)}>
      {t(text.newPlan)}
    </Button>
  );
  return (
    <>
      <PageHeader title={t(text.title)} description={t(text.description)} actions={newButton} />
      <QueryBoundary query={pages}>
        {({ items }) =>
          items.length === 0 && !state && !pages.isPlaceholderData ? (
            <EmptyState icon={Route} title={t(text.empty)} description={t(text.emptyHint)} />
          ) : (
            <Tabs label={t(workText.state)} value={tab} onChange={setTab} tabs={tabs}>
              {items.length === 0 && <EmptyState title={t(text.noMatch)} />}
              {items.map((plan) => (
                <PlanCard key={plan.id} plan={plan} />
              ))}
              <MoreButton pages={pages} />
            </Tabs>
          )
        }
      </QueryBoundary>
      {creating && <PlanDialog onClose={() => setCreating(false)} />}
      <OpenWork />
    </>
  );
}
