"use client";

import { keepPreviousData } from "@tanstack/react-query";
import { CircleCheck, RefreshCw } from "lucide-react";
import { type ReactNode, useState } from "react";
import { send } from "@/components/api/client";
import { operationAt } from "@/components/api/routes";
import { useApi } from "@/components/api/use-api";
import type { ChangeRequest } from "@/components/change/request";
import { ReviewDialog } from "@/components/change/review-dialog";
import { ActionDialog } from "@/components/ui/action-dialog";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { EmptyState } from "@/components/ui/empty-state";
import { useT } from "@/components/ui/language";
import { PageHeader } from "@/components/ui/page-header";
import { QueryBoundary } from "@/components/ui/query-boundary";
import { FindingGroup, type Offer } from "./finding-group";
import { SEVERITY_TONES } from "./severity-tones";
import { text } from "./text";

const FIRST_FETCH = 100;

function RepairDialog({ offer: { repair, about }, onClose }: { offer: Offer; onClose(): void }): ReactNode {
  const t = useT();
  const { method, path, body, label, reviewed, warning, danger } = repair;

  const request = { operation: operationAt(method, path), input: body };
  if (reviewed)
    return <ReviewDialog title={label} description={about} request={request as ChangeRequest} onClose={onClose} />;
  return (
    <ActionDialog
      title={label}
      description={about}
      confirmLabel={warning ? label : t(text.apply)}
      danger={danger}
      send={() => send(request.operation, body)}
      success={t(text.applied)}
      onClose={onClose}
    >
      {warning && <Callout tone="warning">{warning}</Callout>}
    </ActionDialog>
  );
}

export function DoctorPage(): ReactNode {
  const t = useT();
  const [perCode, setPerCode] = useState(FIRST_FETCH);
  const [offer, setOffer] = useState<Offer>();
  // Files that the pulse does not watch are checked too, so a visit never shows an earlier one's result.
  const query = useApi("org", "runDoctor", { per_code: perCode }, { placeholderData: keepPreviousData, gcTime: 0 });
  const again = (
    <Button icon={RefreshCw} pending={query.isFetching} onClick={() => query.refetch()}>
      {t(text.checkAgain)}
    </Button>
  );
  return (
    <>
      <PageHeader title={t(text.title)} description={t(text.description)} actions={again} />
      <QueryBoundary query={query}>
        {({ findings, groups, totals }) => (
          <div className="space-y-4">
            {totals.error + totals.warning === 0 ? (
              <EmptyState icon={CircleCheck} title={t(text.healthy)} description={t(text.healthyHint)} />
            ) : (
              <p role="status" className="flex flex-wrap gap-2">
                {(["error", "warning", "info"] as const).map(
                  (severity) =>
                    totals[severity] > 0 && (
                      <Badge key={severity} tone={SEVERITY_TONES[severity]}>
                        {t(text.total[severity](totals[severity]))}
                      </Badge>
                    ),
                )}
              </p>
            )}
            {groups.map((group) => (
              <FindingGroup
                key={`${group.severity} ${group.code}`}
                group={group}
                findings={findings.filter(({ code, severity }) => code === group.code && severity === group.severity)}
                onNeed={(needed) => setPerCode(Math.max(perCode, needed))}
                onRepair={setOffer}
              />
            ))}
          </div>
        )}
      </QueryBoundary>
      {offer && <RepairDialog offer={offer} onClose={() => setOffer(undefined)} />}
    </>
  );
}
