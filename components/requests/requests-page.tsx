"use client";

import { Inbox, Link2, UserPlus } from "lucide-react";
import { parseAsStringLiteral, useQueryState } from "nuqs";
import { type ReactNode, useState } from "react";
import { api } from "@/components/api/client";
import { useAction, useApi } from "@/components/api/use-api";
import { useViewer } from "@/components/api/viewer";
import { Button, ButtonLink } from "@/components/ui/button";
import { ErrorCallout } from "@/components/ui/callout";
import { Card } from "@/components/ui/card";
import { common } from "@/components/ui/common-text";
import { EmptyState } from "@/components/ui/empty-state";
import { useT } from "@/components/ui/language";
import { PageHeader } from "@/components/ui/page-header";
import { QueryBoundary } from "@/components/ui/query-boundary";
import { Tabs } from "@/components/ui/tabs";
import type { RequestView } from "@/lib/operations/requests/list-requests";
import { ApproveDialog, DeclineDialog } from "./answer-dialogs";
import { PairDialog } from "./pair-dialog";
import { RequestRow } from "./request-row";
import { text } from "./text";

const tabParser = parseAsStringLiteral(["waiting", "closed"]).withDefault("waiting");

export function RequestsPage(): ReactNode {
  const t = useT();
  const { agent } = useViewer();
  const requests = useApi("store", "listRequests");
  const [tab, setTab] = useQueryState("tab", tabParser);
  const [pairing, setPairing] = useState(false);
  const ways = agent && (
    <>
      <ButtonLink href="/employees/new" icon={UserPlus}>
        {t(text.askForEmployee)}
      </ButtonLink>
      <Button icon={Link2} onClick={() => setPairing(true)}>
        {t(text.askForPair)}
      </Button>
    </>
  );
  return (
    <>
      <PageHeader title={t(text.title)} description={t(agent ? text.forManagers : text.forAdmins)} actions={ways} />
      <Tabs
        label={t(text.title)}
        value={tab}
        onChange={setTab}
        tabs={[
          { value: "waiting", label: t(text.statuses.pending), count: requests.data?.pending },
          { value: "closed", label: t(text.closed) },
        ]}
      >
        <QueryBoundary query={requests}>
          {({ items }) => <RequestList all={items} waiting={tab === "waiting"} />}
        </QueryBoundary>
      </Tabs>
      {pairing && agent && <PairDialog pair={[agent, ""]} onClose={() => setPairing(false)} />}
    </>
  );
}

function RequestList({ all, waiting }: { all: RequestView[]; waiting: boolean }): ReactNode {
  const t = useT();
  const { isAdmin, readOnly } = useViewer();
  const [approving, setApproving] = useState<RequestView>();
  const [declining, setDeclining] = useState<RequestView>();
  const withdraw = useAction((id: number) => api.withdrawRequest({ id }));
  const shown = all.filter(({ status }) => (status === "pending") === waiting);

  function buttons(request: RequestView): ReactNode {
    if (!isAdmin) {
      return (
        <Button
          pending={withdraw.isPending && withdraw.variables === request.id}
          onClick={() => withdraw.mutate(request.id)}
        >
          {t(text.withdraw)}
        </Button>
      );
    }
    return (
      <>
        <Button onClick={() => setDeclining(request)}>{t(text.decline)}</Button>
        <Button onClick={() => setApproving(request)}>{t(common.review)}</Button>
      </>
    );
  }

  return (
    <>
      <ErrorCallout error={withdraw.error} />
      {shown.length === 0 ? (
        <EmptyState
          icon={Inbox}
          title={t(waiting ? text.noneWaiting : text.noneClosed)}
          description={waiting && t(text.howToAsk)}
        />
      ) : (
        <Card>
          <ul aria-label={t(text.title)} className="divide-y">
            {shown.map((request) => (
              <RequestRow key={request.id} request={request}>
                {waiting && !readOnly && buttons(request)}
              </RequestRow>
            ))}
          </ul>
        </Card>
      )}
      {approving && (
        <ApproveDialog
          request={approving}
          onClose={() => setApproving(undefined)}
          onDecline={() => {
            setApproving(undefined);
            setDeclining(approving);
          }}
        />
      )}
      {declining && <DeclineDialog request={declining} onClose={() => setDeclining(undefined)} />}
    </>
  );
}
