"use client";

import { type ReactNode, useState } from "react";
import { api } from "@/components/api/client";
import { useApi } from "@/components/api/use-api";
import { useViewer } from "@/components/api/viewer";
import { ActionDialog } from "@/components/ui/action-dialog";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Code } from "@/components/ui/code";
import { common } from "@/components/ui/common-text";
import { Dialog } from "@/components/ui/dialog";
import { Fact, Facts } from "@/components/ui/facts";
import { useT } from "@/components/ui/language";
import { QueryBoundary } from "@/components/ui/query-boundary";
import { Section } from "@/components/ui/section";
import { Time } from "@/components/ui/time";
import { toast } from "@/components/ui/toast";
import type { Reply } from "@/lib/core/operation";
import { showEntity } from "@/lib/grants/grant";
import type { GrantView } from "@/lib/operations/grants/grant-view";
import type { getGrant } from "@/lib/operations/grants/list-grants";
import { GrantChain } from "./grant-chain";
import { ActionList, CLOCK_MS, hasEnded, StateBadge } from "./grant-parts";
import { GrantStages } from "./grant-stages";
import { text } from "./text";

type Details = Reply<typeof getGrant>;

interface GrantDetailsProps {
  id: string;
  onOpen(id: string): void;
  onPassOn(parent: GrantView): void;
  onClose(): void;
}

export function GrantDetails({ id, onOpen, onPassOn, onClose }: GrantDetailsProps): ReactNode {
  const t = useT();
  const { isAdmin } = useViewer();
  const query = useApi(["store", "org"], "getGrant", { id }, { refetchInterval: CLOCK_MS });
  const [revoking, setRevoking] = useState(false);
  const footer = isAdmin && query.data && !hasEnded(query.data) && (
    <>
      <Button variant="danger-outline" onClick={() => setRevoking(true)}>
        {t(common.revoke)}
      </Button>
      <Button onClick={() => onPassOn(query.data)}>{t(text.addSub)}</Button>
    </>
  );
  return (
    <>
      <Dialog size="lg" title={t(text.grant)} description={<Code>{id}</Code>} footer={footer} onClose={onClose}>
        <QueryBoundary query={query}>
          {(grant) => (
            <>
              {grant.state === "suspended" && <Callout tone="warning">{grant.cause}</Callout>}
              {!hasEnded(grant) && grant.held_back.length > 0 && (
                <Callout tone="info">{t(text.heldBack(grant.held_back))}</Callout>
              )}
              <GrantChain grant={grant} onOpen={onOpen} />
              <Terms grant={grant} />
              {grant.stages.length > 0 && <GrantStages grant={grant} />}
              {grant.recent_refusals.length > 0 && <Refusals refusals={grant.recent_refusals} />}
            </>
          )}
        </QueryBoundary>
      </Dialog>
      {revoking && (
        <ActionDialog
          danger
          title={t(text.revokeTitle)}
          description={t(text.revokeEffect)}
          confirmLabel={t(common.revoke)}
          send={() => api.revokeGrant({ id })}
          onDone={({ ended }) => {
            toast(t(text.revoked(ended)));
            setRevoking(false);
          }}
          onClose={() => setRevoking(false)}
        />
      )}
    </>
  );
}

function Terms({ grant }: { grant: GrantView }): ReactNode {
  const t = useT();
  return (
    <Facts>
      <Fact label={t(common.status)}>
        <StateBadge grant={grant} />
        {grant.revoked_at && (
          <>
            <Time value={grant.revoked_at} />
            <span className="text-muted">{t(grant.revoked_by ? text.by(grant.revoked_by) : text.byRemoval)}</span>
          </>
        )}
      </Fact>
      <Fact label={t(text.scope)}>
        <Code>{showEntity(grant.resource_scope)}</Code>
      </Fact>
      <Fact label={t(text.actions)}>
        <ActionList actions={grant.actions} />
      </Fact>
      {grant.not_before && (
        <Fact label={t(text.starts)}>
          <Time exact value={grant.not_before} />
        </Fact>
      )}
      <Fact label={t(text.expires)}>
        <Time exact value={grant.expires} />
      </Fact>
      <Fact label={t(common.created)}>
        <Time value={grant.created_at} />
        <span className="text-muted">{t(text.by(grant.created_by))}</span>
      </Fact>
      <Fact label={t(text.use)}>{t(text.usage(grant.uses, grant.refusals))}</Fact>
      {grant.last_used_at && (
        <Fact label={t(text.lastUsed)}>
          <Time value={grant.last_used_at} />
        </Fact>
      )}
    </Facts>
  );
}

function Refusals({ refusals }: { refusals: Details["recent_refusals"] }): ReactNode {
  const t = useT();
  return (
    <Section title={t(text.latestRefusals)}>
      <ul className="divide-y rounded-lg border">
        {refusals.map(({ at, action, resource, message }, index) => (
          <li key={index} className="space-y-1 px-3 py-2 wrap-anywhere">
            <p className="flex flex-wrap items-center gap-1.5">
              <Code>{action}</Code> <Code>{resource}</Code>
              <span className="ml-auto text-xs text-muted">
                <Time value={at} />
              </span>
            </p>
            <p className="text-muted">{message}</p>
          </li>
        ))}
      </ul>
    </Section>
  );
}
