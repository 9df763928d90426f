"use client";

import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { AgentName } from "@/components/agents/agent-name";
import { useApi } from "@/components/api/use-api";
import { useViewer } from "@/components/api/viewer";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { common } from "@/components/ui/common-text";
import { useT } from "@/components/ui/language";
import { QueryBoundary } from "@/components/ui/query-boundary";
import { Section } from "@/components/ui/section";
import { type Column, Table } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import type { Account } from "@/lib/operations/accounts/accounts";
import { AccountActions } from "./account-actions";
import { AccountDialog } from "./account-dialog";
import { roleText } from "./role-text";
import { text } from "./text";

export function PeopleSection(): ReactNode {
  const t = useT();
  const viewer = useViewer();
  const accounts = useApi("store", "listAccounts");
  const [adding, setAdding] = useState(false);

  const columns: Column<Account>[] = [
    {
      key: "name",
      header: t(common.name),
      className: "w-3/5 sm:w-2/5",
      cell: ({ id, name, email }) => (
        <div className="py-1 wrap-anywhere">
          <span className="mr-1 font-medium">{name}</span> {id === viewer.id && <Badge>{t(text.you)}</Badge>}
          <p className="text-xs text-muted">{email}</p>
        </div>
      ),
    },
    {
      key: "role",
      header: t(text.role),
      cell: ({ role, agent }) => (
        <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
          <Badge tone={role === "admin" ? "info" : "neutral"}>{t(roleText[role].name)}</Badge>
          {role === "manager" &&
            (agent ? <AgentName id={agent} link badge={false} /> : <Badge tone="warning">{t(text.unbound)}</Badge>)}
        </div>
      ),
    },
    {
      key: "created",
      header: t(common.created),
      className: "w-40 text-muted max-sm:hidden",
      cell: (account) => <Time value={account.created_at} />,
    },
  ];
  if (viewer.isAdmin) {
    columns.push({
      key: "actions",
      header: t(text.actions),
      hideHeader: true,
      className: "text-right sm:w-28",
      cell: (account) => <AccountActions account={account} />,
    });
  }

  return (
    <Section
      title={t(text.people)}
      actions={
        viewer.isAdmin && (
          <Button icon={Plus} onClick={() => setAdding(true)}>
            {t(text.addAccount)}
          </Button>
        )
      }
    >
      <QueryBoundary query={accounts}>
        {({ items }) => <Table label={t(text.people)} columns={columns} rows={items} rowKey={({ id }) => id} />}
      </QueryBoundary>
      {adding && <AccountDialog onClose={() => setAdding(false)} />}
    </Section>
  );
}
