"use client";

import { Plus, Route } from "lucide-react";
import { parseAsStringLiteral, useQueryState } from "nuqs";
import { type ReactNode, useState } from "react";
import { usePages } from "@/components/api/use-pages";
import { useViewer } from "@/components/api/viewer";
import { Button } from "@/components/ui/button";
import { common } from "@/components/ui/common-text";
import { EmptyState } from "@/components/ui/empty-state";
import { useT } from "@/components/ui/language";
import { MoreButton } from "@/components/ui/more-button";
import { PageHeader } from "@/components/ui/page-header";
import { QueryBoundary } from "@/components/ui/query-boundary";
import { Tabs } from "@/components/ui/tabs";
import { PLAN_STATES } from "@/lib/policy/work";
import { WORK_TOPICS } from "../topics";
import { OpenWork } from "../work-dialog";
import { PlanCard } from "./plan-card";
import { PlanDialog } from "./plan-dialog";
import { planStateText, text } from "./text";

const TABS = ["all", ...PLAN_STATES] as const;
const PLANS_AT_A_TIME = 15;

export function PlansPage(): ReactNode {
  const t = useT();
  const { readOnly } = useViewer();
  const [adding, setAdding] = useState(false);
  const [tab, setTab] = useQueryState("tab", parseAsStringLiteral(TABS).withDefault("all"));
  const state = tab === "all" ? null : tab;
  const pages = usePages(WORK_TOPICS, "listPlans", { state, limit: PLANS_AT_A_TIME });
  const tabs = TABS.map((value) => ({ value, label: t(value === "all" ? common.all : planStateText[value]) }));

  const add = !readOnly && (
    <Button variant="primary" icon={Plus} onClick={() => setAdding(true)}>
      {t(text.addPlan)}
    </Button>
  );
  return (
    <>
      <PageHeader title={t(text.title)} description={t(text.description)} actions={add} />
      <QueryBoundary query={pages}>
        {({ items }) =>
          items.length === 0 && !state && !pages.isPlaceholderData ? (
            <EmptyState icon={Route} title={t(text.empty)} description={t(text.emptyHint)} />
          ) : (
            <Tabs label={t(common.status)} value={tab} onChange={setTab} tabs={tabs}>
              {items.length === 0 && <EmptyState title={t(text.noMatch)} />}
              {items.map((plan) => (
                <PlanCard key={plan.id} plan={plan} />
              ))}
              <MoreButton pages={pages} />
            </Tabs>
          )
        }
      </QueryBoundary>
      {adding && <PlanDialog onClose={() => setAdding(false)} />}
      <OpenWork />
    </>
  );
}
