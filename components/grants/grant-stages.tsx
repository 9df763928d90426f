"use client";

import { CircleCheck, CircleDashed } from "lucide-react";
import { type ReactNode, useState } from "react";
import { api } from "@/components/api/client";
import { useViewer } from "@/components/api/viewer";
import { ActionDialog } from "@/components/ui/action-dialog";
import { Button } from "@/components/ui/button";
import { useT } from "@/components/ui/language";
import { Section } from "@/components/ui/section";
import { Time } from "@/components/ui/time";
import type { Stage } from "@/lib/grants/grant";
import type { GrantView } from "@/lib/operations/grants/grant-view";
import { ActionList, hasEnded } from "./grant-parts";
import { text } from "./text";

export function GrantStages({ grant }: { grant: GrantView }): ReactNode {
  const t = useT();
  const mayConfirm = useViewer().isAdmin && !hasEnded(grant);
  const [confirming, setConfirming] = useState<Stage>();
  const heldBack = confirming?.actions.filter((action) => grant.held_back.includes(action));
  return (
    <Section title={t(text.stages)}>
      <ul className="divide-y rounded-lg border">
        {grant.stages.map((stage) => (
          <li key={stage.name} className="flex min-h-11 flex-wrap items-center gap-2 px-3 py-1.5">
            {stage.confirmed_at ? <CircleCheck className="text-success" /> : <CircleDashed className="text-muted" />}
            <span className="font-medium wrap-anywhere">{stage.name}</span>
            <ActionList actions={stage.actions} />
            <span className="ml-auto flex flex-wrap items-center gap-x-1.5 text-muted">
              {t(stage.confirmed_at ? text.confirmed : text.waiting)}{" "}
              {stage.confirmed_at && <Time value={stage.confirmed_at} />}{" "}
              {stage.confirmed_by && t(text.by(stage.confirmed_by))}
            </span>
            {!stage.confirmed_at && mayConfirm && (
              <Button size="sm" onClick={() => setConfirming(stage)}>
                {t(text.confirm)}
              </Button>
            )}
          </li>
        ))}
      </ul>
      {confirming && (
        <ActionDialog
          title={t(text.confirmStage(confirming.name))}
          description={t(heldBack?.length ? text.confirmHeldBack(heldBack) : text.confirmEffect(confirming.actions))}
          confirmLabel={t(text.confirm)}
          send={() => api.confirmStage({ id: grant.delegation_id, name: confirming.name })}
          onClose={() => setConfirming(undefined)}
        />
      )}
    </Section>
  );
}
