"use client";

import { type ReactNode, useState } from "react";
import { useViewer } from "@/components/api/viewer";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { common } from "@/components/ui/common-text";
import { DepartmentBadge } from "@/components/ui/department-badge";
import { Fact, Facts } from "@/components/ui/facts";
import { useT } from "@/components/ui/language";
import { Section } from "@/components/ui/section";
import type { AgentDetail } from "@/lib/operations/agents/get-agent";
import { ManagerName } from "../manager-name";
import { ProfileForm } from "./profile-form";
import { text } from "./text";

/** A form for those who may edit the employee. Others read, and a manager may go on to propose a change. */
export function ProfileSection({ agent, current }: { agent: AgentDetail; current: boolean }): ReactNode {
  const t = useT();
  const { role } = useViewer();
  const [proposing, setProposing] = useState(false);
  const editing = agent.editable || proposing;
  const propose = !proposing && (
    <Button size="sm" onClick={() => setProposing(true)}>
      {t(text.propose)}
    </Button>
  );
  return (
    <Section title={t(text.profile)}>
      {role === "manager" && !agent.editable && (
        <Callout tone="neutral" action={propose}>
          {t(text.beyondReach)}
        </Callout>
      )}
      {/* Only hidden, so that a draft is kept if the employee is out of reach for a while. */}
      <div hidden={!editing}>
        <ProfileForm saved={agent} current={current} />
      </div>
      {!editing && (
        <Facts>
          <Fact label={t(common.displayName)}>{agent.display_name}</Fact>
          {agent.description && <Fact label={t(text.description)}>{agent.description}</Fact>}
          <Fact label={t(common.manager)}>
            <ManagerName agent={agent} />
          </Fact>
          <Fact label={t(common.department)}>
            <DepartmentBadge department={agent.department} />
          </Fact>
        </Facts>
      )}
    </Section>
  );
}
