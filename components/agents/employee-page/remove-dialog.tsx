"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { ReviewDialog } from "@/components/change/review-dialog";
import { common } from "@/components/ui/common-text";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { Field } from "@/components/ui/field";
import { useT } from "@/components/ui/language";
import type { AgentDetail } from "@/lib/operations/agents/get-agent";
import { AgentPicker } from "../agent-picker";
import { text as agentText } from "../text";
import { text } from "./text";

export function RemoveDialog({ agent, onClose }: { agent: AgentDetail; onClose(): void }): ReactNode {
  const t = useT();
  const router = useRouter();
  const { id, reports, revision } = agent;
  const [successor, setSuccessor] = useState(agent.reports_to ?? "");
  const [asked, setAsked] = useState(false);
  const heading = { title: t(common.askRemove(agent.display_name)), description: t(text.removeBody) };

  if (reports.length > 0 && !asked) {
    return (
      <ConfirmDialog {...heading} confirmLabel={t(common.review)} onConfirm={() => setAsked(true)} onClose={onClose}>
        <Field label={t(text.successor(reports.length))} hint={t(text.successorHint)}>
          <AgentPicker
            value={successor}
            onChange={setSuccessor}
            noneLabel={t(agentText.noManager)}
            filter={(other) => other.id !== id}
          />
        </Field>
      </ConfirmDialog>
    );
  }
  return (
    <ReviewDialog
      {...heading}
      danger
      confirmLabel={t(common.remove)}
      request={{
        operation: "removeAgent",
        input: { id, revision, reassign_to: asked ? successor : undefined },
      }}
      onClose={asked ? () => setAsked(false) : onClose}
      onSaved={() => router.replace("/employees")}
    />
  );
}
