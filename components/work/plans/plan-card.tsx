"use client";

import { type ReactNode, useId, useState } from "react";
import { Party } from "@/components/agents/parties";
import { api } from "@/components/api/client";
import { ActionDialog } from "@/components/ui/action-dialog";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { useT } from "@/components/ui/language";
import { Time } from "@/components/ui/time";
import type { Plan } from "@/lib/operations/plans/plans";
import type { WorkItem } from "@/lib/operations/work/show-work";
import { Sender } from "../sender";
import { StateBadge } from "../state-badge";
import { Why } from "../why";
import { WorkButton } from "../work-dialog";
import { planStateText, text } from "./text";

const TONES = { running: "info", done: "success", stopped: "warning", cancelled: "neutral" } as const;

function Step({ step }: { step: WorkItem }): ReactNode {
  return (
    <li value={step.step!} className="flex items-baseline gap-3 px-3 py-2">
      <span className="w-4 shrink-0 text-right text-xs text-muted tabular-nums">{step.step}</span>
      <div className="min-w-0 flex-1">
        <div className="flex items-baseline gap-x-4 max-sm:flex-col">
          <div className="max-w-full min-w-0 flex-1">
            <WorkButton id={step.id} className="block truncate">
              {step.summary}
            </WorkButton>
          </div>
          <span className="max-w-full sm:w-48">
            <Party id={step.target} />
          </span>
        </div>
        <p className="text-xs wrap-anywhere text-muted">
          <Why {...step} />
        </p>
      </div>
      <span className="shrink-0 text-right sm:w-22">
        <StateBadge state={step.state} />
      </span>
    </li>
  );
}

export function PlanCard({ plan }: { plan: Plan }): ReactNode {
  const t = useT();
  const titleId = useId();
  const [cancelling, setCancelling] = useState(false);

  const open = plan.state === "running" || plan.state === "stopped";
  return (
    <Card role="article" aria-labelledby={titleId}>
      <div className="flex flex-wrap items-center gap-x-3 gap-y-2 rounded-t-lg border-b bg-canvas px-3 py-2.5">
        <div className="min-w-0 flex-1 basis-56">
          <h2 id={titleId} className="line-clamp-2 font-semibold wrap-anywhere">
            {plan.goal}
          </h2>
          <p className="text-xs text-muted">
            <Sender id={plan.created_by} person={plan.creator_name} /> · <Time value={plan.created_at} />
            {plan.state === "stopped" && plan.editable && ` · ${t(text.stoppedHint)}`}
          </p>
        </div>
        <div className="flex items-center gap-3">
          {plan.editable && open && (
            <Button size="sm" onClick={() => setCancelling(true)}>
              {t(text.cancelPlan)}
            </Button>
          )}
          <Badge tone={TONES[plan.state]}>{t(planStateText[plan.state])}</Badge>
        </div>
      </div>
      <ol className="divide-y">
        {plan.steps.map((step) => (
          <Step key={step.id} step={step} />
        ))}
      </ol>
      {cancelling && (
        <ActionDialog
          danger
          title={t(text.cancelTitle)}
          description={t(text.cancelBody)}
          confirmLabel={t(text.cancelConfirm)}
          cancelLabel={t(text.keep)}
          send={() => api.cancelPlan({ id: plan.id })}
          onClose={() => setCancelling(false)}
        />
      )}
    </Card>
  );
}
