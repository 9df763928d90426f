"use client";

import { type ReactNode, useState } from "react";
import { useViewer } from "@/components/api/viewer";
import { PlacementValue } from "@/components/change/edit-values";
import { ReviewDialog } from "@/components/change/review-dialog";
import { Button, ButtonLink } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { useT } from "@/components/ui/language";
import type { AgentDetail } from "@/lib/operations/agents/get-agent";
import { useDirectory } from "../directory";
import { OrgProblem } from "../org-problem";
import { text as agentText } from "../text";
import { text } from "./text";

/** What is wrong between an employee's own file and org.toml. */
export function FileNotices({ agent: { id, registered, file } }: { agent: AgentDetail }): ReactNode {
  const t = useT();
  const { isAdmin } = useViewer();
  const orgProblem = useDirectory().data?.problem;
  const [adopting, setAdopting] = useState(false);
  if (orgProblem) return <OrgProblem />;

  const adoptLabel = t(registered ? text.adoptClaim : text.adopt);
  const actions = isAdmin && (
    <div className="flex flex-wrap gap-2">
      {registered && (
        <ButtonLink href="/doctor" size="sm">
          {t(text.settleInDoctor)}
        </ButtonLink>
      )}
      <Button size="sm" onClick={() => setAdopting(true)}>
        {adoptLabel}
      </Button>
    </div>
  );
  return (
    <>
      {file?.problem && (
        <Callout tone="danger" title={t(text.fileBroken)}>
          {file.problem}
        </Callout>
      )}
      {(!registered || file?.drift) && (
        <Callout tone="warning" title={t(registered ? text.drift : agentText.unregistered)} action={actions}>
          {t(registered ? text.driftBody : text.unregisteredBody)}
          {file?.drift && (
            <p className="mt-1.5 flex flex-wrap items-center gap-1.5">
              {t(text.claims)} <PlacementValue {...file.drift} />
            </p>
          )}
        </Callout>
      )}
      {adopting && (
        <ReviewDialog
          title={adoptLabel}
          request={{ operation: "adoptAgent", input: { id } }}
          onClose={() => setAdopting(false)}
        />
      )}
    </>
  );
}
