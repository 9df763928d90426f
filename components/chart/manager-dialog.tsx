"use client";

import type { ReactNode } from "react";
import { AgentList } from "@/components/agents/agent-picker";
import type { Agent } from "@/components/agents/directory";
import { text as agentText } from "@/components/agents/text";
import { Dialog } from "@/components/ui/dialog";
import { useT } from "@/components/ui/language";
import { text } from "./text";

interface ManagerDialogProps {
  agent: Agent;
  onChoose(manager: string): void;
  onClose(): void;
}

export function ManagerDialog({ agent, onChoose, onClose }: ManagerDialogProps): ReactNode {
  const t = useT();
  return (
    <Dialog title={t(text.newManager(agent.display_name))} onClose={onClose}>
      <div className="min-h-10 rounded-lg border">
        <AgentList
          noneLabel={agent.reports_to === "" ? undefined : t(agentText.noManager)}
          filter={({ id }) => id !== agent.id && id !== agent.reports_to}
          onChange={onChoose}
        />
      </div>
    </Dialog>
  );
}
