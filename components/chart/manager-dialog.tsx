"use client";

import { lazy, type ReactNode, Suspense } from "react";
import type { Agent } from "@/components/agents/directory";
import { text as agentText } from "@/components/agents/text";
import { Dialog } from "@/components/ui/dialog";
import { useT } from "@/components/ui/language";
import { text } from "./text";

const AgentChoices = lazy(() => import("@/components/agents/agent-choices"));

interface ManagerDialogProps {
  agent: Agent;
  onChoose(manager: string): void;
  onClose(): void;
}

export function ManagerDialog({ agent, onChoose, onClose }: ManagerDialogProps): ReactNode {
  const t = useT();
  return (
    <Dialog title={t(text.newManager(agent.display_name))} onClose={onClose}>
      <div className="rounded-lg border">
        <Suspense fallback={<div className="h-40" />}>
          <AgentChoices
            noneLabel={agent.reports_to === "" ? undefined : t(agentText.noManager)}
            filter={({ id }) => id !== agent.id && id !== agent.reports_to}
            onChange={onChoose}
          />
        </Suspense>
      </div>
    </Dialog>
  );
}
