"use client";

import { MessageCircleQuestionMark, Network, Trash2, UserX } from "lucide-react";
import { type ReactNode, useState } from "react";
import { hasCode } from "@/components/api/client";
import { useApi } from "@/components/api/use-api";
import { useViewer } from "@/components/api/viewer";
import { withQuery } from "@/components/api/with-query";
import { ConnectionPanels } from "@/components/connect/connection-panels";
import { RunnerPanel } from "@/components/runners/runner-panel";
import { NoticePage } from "@/components/shell/notice-page";
import { Button, ButtonLink } from "@/components/ui/button";
import { Code } from "@/components/ui/code";
import { common } from "@/components/ui/common-text";
import { DepartmentBadge } from "@/components/ui/department-badge";
import { useT } from "@/components/ui/language";
import { PageHeader } from "@/components/ui/page-header";
import { QueryBoundary } from "@/components/ui/query-boundary";
import type { AgentDetail } from "@/lib/operations/agents/get-agent";
import { useDirectory } from "../directory";
import { StandingBadges } from "../standing-badges";
import { text as agentText } from "../text";
import { FileNotices } from "./file-notices";
import { PauseButton } from "./pause-button";
import { ProfileSection } from "./profile-section";
import { RemoveDialog } from "./remove-dialog";
import { ReportsSection } from "./reports-section";
import { text } from "./text";

function Header({ agent }: { agent: AgentDetail }): ReactNode {
  const t = useT();
  const { isAdmin } = useViewer();
  const [removing, setRemoving] = useState(false);
  const orgProblem = useDirectory().data?.problem;
  const description = (
    <div className="flex flex-wrap items-center gap-2">
      <Code>{agent.id}</Code>
      {!orgProblem && <DepartmentBadge department={agent.department} />}
      <StandingBadges agent={agent} />
    </div>
  );
  const actions = (
    <>
      <ButtonLink href={withQuery("/chart", { agent: agent.id })} icon={Network}>
        {t(text.inChart)}
      </ButtonLink>
      <ButtonLink href={withQuery("/explain", { from: agent.id })} icon={MessageCircleQuestionMark}>
        {t(common.explain)}
      </ButtonLink>
      {isAdmin && <PauseButton agent={agent} />}
      {agent.editable && (
        <Button variant="danger-outline" icon={Trash2} onClick={() => setRemoving(true)}>
          {t(common.remove)}
        </Button>
      )}
      {removing && <RemoveDialog agent={agent} onClose={() => setRemoving(false)} />}
    </>
  );
  return (
    <PageHeader
      back={{ href: "/employees", label: t(agentText.employees) }}
      title={agent.display_name}
      description={description}
      actions={actions}
    />
  );
}

export function EmployeePage({ id }: { id: string }): ReactNode {
  const t = useT();
  const { role } = useViewer();
  const detail = useApi("org", "getAgent", { id });
  const orgProblem = useDirectory().data?.problem;
  if (hasCode(detail.error, "not_found")) {
    const action = <ButtonLink href="/employees">{t(text.backToAll)}</ButtonLink>;
    return <NoticePage icon={UserX} title={text.notFound} body={text.notFoundBody} action={action} />;
  }
  return (
    <QueryBoundary query={detail}>
      {(agent) => (
        <>
          <Header agent={agent} />
          <FileNotices agent={agent} />
          {/* Only hidden, so that a draft outlives an org.toml that is broken for a while. */}
          <div
            hidden={Boolean(orgProblem)}
            className="grid grid-cols-1 items-start gap-8 md:grid-cols-[minmax(0,3fr)_minmax(0,2fr)]"
          >
            <ProfileSection agent={agent} current={!detail.isError} />
            <div className="space-y-8">
              <ReportsSection agent={agent} />
              {role !== "manager" && <RunnerPanel agentId={agent.id} />}
            </div>
          </div>
          <ConnectionPanels agentId={agent.id} />
        </>
      )}
    </QueryBoundary>
  );
}
