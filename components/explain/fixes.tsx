"use client";

import { type ReactNode, useState } from "react";
import { useDirectory } from "@/components/agents/directory";
import { useViewer, type Viewer } from "@/components/api/viewer";
import type { ChangeRequest } from "@/components/change/request";
import { ReviewDialog } from "@/components/change/review-dialog";
import { text as doctorText } from "@/components/doctor/text";
import { PairDialog } from "@/components/requests/pair-dialog";
import { text as requestText } from "@/components/requests/text";
import { Button, ButtonLink } from "@/components/ui/button";
import { useT } from "@/components/ui/language";
import { Section } from "@/components/ui/section";
import type { Explanation } from "@/lib/operations/delegation/check";
import type { Reason } from "@/lib/policy/decide";
import type { Fix } from "@/lib/policy/explain";
import type { Pair } from "@/lib/policy/rules";
import { explainHref } from "./reasons";
import { text } from "./text";

const FILE_FAULTS: Reason[] = ["config_unavailable", "org_unavailable", "policies_unavailable", "policy_error"];

/** The change that a fix stands for, if this viewer may propose it. */
function requestFor(fix: Fix, { isAdmin, readOnly }: Viewer): ChangeRequest | undefined {
  if (readOnly) return undefined;
  switch (fix.kind) {
    case "add_pair":
      return isAdmin ? { operation: "changePairs", input: { add: [fix.pair] } } : undefined;
    case "merge_departments":
      return { operation: "renameDepartment", input: { from: fix.from, to: fix.to } };
    case "set_department":
      return { operation: "updateAgents", input: { ids: [fix.agent], department: fix.department } };
    case "through_manager":
      return undefined;
  }
}

/** A manager may ask the admins for a pair that has one of their team in it. */
function AskForPair({ pair }: { pair: Pair }): ReactNode {
  const t = useT();
  const { agent } = useViewer();
  const byId = useDirectory().data?.byId;
  const [asking, setAsking] = useState(false);
  const own = pair.find((id) => id === agent || byId?.get(id)?.editable);
  if (!own) return <span className="text-xs text-muted">{t(text.needsAdmin)}</span>;
  return (
    <>
      <Button size="sm" onClick={() => setAsking(true)}>
        {t(requestText.askForPair)}
      </Button>
      {asking && <PairDialog pair={[own, pair.find((id) => id !== own)!]} onClose={() => setAsking(false)} />}
    </>
  );
}

export function Fixes({ explanation: { fixes, sender, reason } }: { explanation: Explanation }): ReactNode {
  const t = useT();
  const viewer = useViewer();
  const [reviewing, setReviewing] = useState<{ title: string; request: ChangeRequest }>();

  function actionFor(fix: Explanation["fixes"][number]): ReactNode {
    const [request, title] = [requestFor(fix, viewer), t(text.fix[fix.kind])];
    if (fix.kind === "through_manager")
      return (
        <ButtonLink size="sm" href={explainHref(sender, fix.manager)}>
          {title}
        </ButtonLink>
      );
    if (!request) return !viewer.readOnly && fix.kind === "add_pair" && <AskForPair pair={fix.pair} />;
    return (
      <Button
        size="sm"
        variant={fix === fixes[0] ? "primary" : "secondary"}
        onClick={() => setReviewing({ title, request })}
      >
        {title}
      </Button>
    );
  }

  return (
    <>
      {fixes.length > 0 && (
        <Section title={t(text.fixes)} description={t(text.fixesHint)}>
          <ul className="divide-y rounded-lg border">
            {fixes.map((fix) => (
              <li key={fix.kind} className="flex min-h-12 flex-wrap items-center gap-x-4 gap-y-2 px-4 py-2.5">
                <span className="min-w-0 flex-1 basis-56 wrap-anywhere">{fix.message}</span>
                {actionFor(fix)}
              </li>
            ))}
          </ul>
        </Section>
      )}
      {FILE_FAULTS.includes(reason) && viewer.role !== "manager" && (
        <ButtonLink href="/doctor" className="self-start">
          {t(doctorText.open)}
        </ButtonLink>
      )}
      {reviewing && <ReviewDialog {...reviewing} onClose={() => setReviewing(undefined)} />}
    </>
  );
}
