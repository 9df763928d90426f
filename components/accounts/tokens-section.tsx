"use client";

import { KeyRound, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { AgentName } from "@/components/agents/agent-name";
import { api } from "@/components/api/client";
import { useApi } from "@/components/api/use-api";
import { useViewer } from "@/components/api/viewer";
import { ActionDialog } from "@/components/ui/action-dialog";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { common } from "@/components/ui/common-text";
import { EmptyState } from "@/components/ui/empty-state";
import { useT } from "@/components/ui/language";
import { QueryBoundary } from "@/components/ui/query-boundary";
import { Section } from "@/components/ui/section";
import type { Column } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import { VirtualTable } from "@/components/ui/virtual-table";
import type { Token } from "@/lib/operations/accounts/tokens";
import { roleText } from "./role-text";
import { text } from "./text";
import { TokenDialog } from "./token-dialog";
import { TokenReach } from "./token-reach";

export function TokensSection(): ReactNode {
  const t = useT();
  const { isAdmin } = useViewer();
  const tokens = useApi("store", "listTokens");
  const accounts = useApi("store", "listAccounts").data?.items;
  const [creating, setCreating] = useState(false);
  const [revoking, setRevoking] = useState<Token>();

  function originOf({ owner, created_by, revoked_at }: Token): string {
    const email = accounts?.find(({ id }) => id === owner)?.email;
    if (revoked_at || !accounts || email === created_by) return created_by;
    return `${created_by} · ${t(email ? text.ownedBy(email) : text.noOwner)}`;
  }

  const columns: Column<Token>[] = [
    {
      key: "name",
      header: t(common.name),
      className: "w-40 sm:w-2/5",
      cell: (token) => (
        <div className="py-1 wrap-anywhere">
          <p className="font-medium">{token.name}</p>
          <p className="text-xs text-muted">{originOf(token)}</p>
        </div>
      ),
    },
    {
      key: "role",
      header: t(text.role),
      cell: ({ role, agent, scopes, reaches }) => (
        <div className="flex flex-wrap items-center gap-x-2">
          <Badge tone={role === "admin" ? "info" : "neutral"}>{t(roleText[role].name)}</Badge>
          {agent ? (
            <AgentName id={agent} link badge={false} />
          ) : (
            <span className="font-mono text-xs">{scopes.join(", ")}</span>
          )}
          {scopes.includes("a2a") && <TokenReach reaches={reaches} />}
        </div>
      ),
    },
    {
      key: "created",
      header: t(common.created),
      className: "w-40 text-muted max-sm:hidden",
      cell: (token) => <Time value={token.created_at} />,
    },
    {
      key: "actions",
      header: t(text.actions),
      hideHeader: true,
      className: "w-22 text-right sm:w-28",
      cell: (token) =>
        token.revoked_at ? (
          <Badge>{t(text.revoked)}</Badge>
        ) : (
          isAdmin && (
            <Button
              size="sm"
              variant="danger-outline"
              aria-label={t(text.revokeNamed(token.name))}
              onClick={() => setRevoking(token)}
            >
              {t(common.revoke)}
            </Button>
          )
        ),
    },
  ];

  return (
    <Section
      title={t(text.tokens)}
      description={t(text.tokensMeaning)}
      actions={
        isAdmin && (
          <Button icon={Plus} onClick={() => setCreating(true)}>
            {t(text.addToken)}
          </Button>
        )
      }
    >
      <QueryBoundary query={tokens}>
        {({ items }) =>
          items.length === 0 ? (
            <EmptyState icon={KeyRound} title={t(text.noTokens)} description={t(text.noTokensHint)} />
          ) : (
            <VirtualTable
              label={t(text.tokens)}
              columns={columns}
              rows={items}
              rowKey={({ id }) => id}
              rowClassName={(token) => token.revoked_at !== null && "text-muted"}
            />
          )
        }
      </QueryBoundary>
      {creating && <TokenDialog onClose={() => setCreating(false)} />}
      {revoking && (
        <ActionDialog
          danger
          title={t(text.askRevoke(revoking.name))}
          description={t(text.revokeBody)}
          confirmLabel={t(common.revoke)}
          send={() => api.revokeToken({ id: revoking.id })}
          onClose={() => setRevoking(undefined)}
        />
      )}
    </Section>
  );
}
