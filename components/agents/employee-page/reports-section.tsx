"use client";

import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { useViewer } from "@/components/api/viewer";
import { withQuery } from "@/components/api/with-query";
import { ButtonLink } from "@/components/ui/button";
import { EmptyLine } from "@/components/ui/empty-line";
import { useT } from "@/components/ui/language";
import { Section } from "@/components/ui/section";
import { VirtualTable } from "@/components/ui/virtual-table";
import type { AgentDetail } from "@/lib/operations/agents/get-agent";
import { AgentName } from "../agent-name";
import { text } from "./text";

export function ReportsSection({ agent }: { agent: AgentDetail }): ReactNode {
  const t = useT();
  const { isAdmin } = useViewer();
  const addHref = withQuery("/employees/new", { manager: agent.id, department: agent.department || null });
  const columns = [
    {
      key: "name",
      header: t(text.reportCount(agent.reports.length)),
      cell: (id: string) => <AgentName id={id} link />,
    },
  ];
  return (
    <Section
      title={t(text.reports)}
      actions={
        isAdmin && (
          <ButtonLink href={addHref} icon={Plus}>
            {t(text.addReport)}
          </ButtonLink>
        )
      }
    >
      {agent.reports.length > 0 ? (
        <VirtualTable
          label={t(text.reports)}
          columns={columns}
          rows={agent.reports}
          rowKey={(id) => id}
          className="max-h-72"
        />
      ) : (
        <EmptyLine>{t(text.noReports)}</EmptyLine>
      )}
    </Section>
  );
}
