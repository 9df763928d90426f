"use client";

import { type ReactNode, useState } from "react";
import { useViewer } from "@/components/api/viewer";
import { ConflictNotice } from "@/components/change/conflict-notice";
import { ReviewDialog } from "@/components/change/review-dialog";
import { SaveBar } from "@/components/change/save-bar";
import { Callout, ErrorCallout } from "@/components/ui/callout";
import { CodeBlock } from "@/components/ui/code";
import { Disclosure } from "@/components/ui/disclosure";
import { useT } from "@/components/ui/language";
import type { PoliciesView } from "@/lib/operations/grants/policies";
import { hasConflictMarkers, mergePolicies } from "./merge-policies";
import { PolicyEditor } from "./policy-editor";
import { PolicyHistory } from "./policy-history";
import { RequestBench } from "./request-bench";
import { text } from "./text";
import { useReport } from "./use-report";

/** `current` is false while the file could not be loaded again, and so may be out of date. */
export function PolicyForm({ saved, current }: { saved: PoliciesView; current: boolean }): ReactNode {
  const t = useT();
  const { isAdmin } = useViewer();
  const [draft, setDraft] = useState<{ base: PoliciesView; typed: string }>();
  const [reviewing, setReviewing] = useState(false);
  const { base = saved, typed = saved.text } = draft ?? {};
  const { report, error } = useReport(saved, typed);
  const edited = typed !== saved.text;
  const edit = (next: string): void =>
    setDraft(next === saved.text ? undefined : { base: edited ? base : saved, typed: next });
  const discard = (): void => setDraft(undefined);
  const conflicted = edited && hasConflictMarkers(typed);
  // Someone saved the same text, and a later change to it is no longer this draft's business.
  if (draft && !edited) discard();

  function applyOnTop(): void {
    const labels = { mine: t(text.mine), theirs: t(text.theirs) };
    setDraft({ base: saved, typed: mergePolicies(base.text, { mine: typed, theirs: saved.text }, labels) });
  }

  return (
    <div className="grid items-start gap-7 xl:grid-cols-[minmax(0,1fr)_22rem] xl:grid-rows-[auto_1fr]">
      <div className="flex min-w-0 flex-col gap-3">
        {saved.problems.length > 0 && (
          <Callout tone="danger" title={t(text.brokenTitle)}>
            {t(text.brokenBody)}
          </Callout>
        )}
        {conflicted && (
          <Callout tone="warning" title={t(text.conflictTitle)}>
            {t(text.conflictBody)}
          </Callout>
        )}
        <PolicyEditor value={typed} onChange={edit} report={report} readOnly={!isAdmin} />
        <ErrorCallout error={error} />
        {edited && base.revision !== saved.revision && !reviewing && (
          <>
            <ConflictNotice
              theirs={[{ type: "policies", before: base.text, after: saved.text }]}
              mine={[{ type: "policies", before: base.text, after: typed }]}
              onKeep={applyOnTop}
              onDiscard={discard}
            />
            <Disclosure summary={t(text.current)}>
              <CodeBlock>{saved.text}</CodeBlock>
            </Disclosure>
          </>
        )}
        {isAdmin && (
          <SaveBar
            hidden={!current}
            edits={Number(edited)}
            disabledReason={
              conflicted ? t(text.resolveFirst) : edited && report.problems.length > 0 && t(text.fixFirst)
            }
            onDiscard={discard}
            onSave={() => setReviewing(true)}
          />
        )}
      </div>
      <div className="min-w-0 xl:row-span-2">
        <RequestBench draft={edited ? typed : undefined} revision={saved.revision} />
      </div>
      <PolicyHistory saved={saved.text} hasDraft={edited} onLoad={isAdmin ? edit : undefined} />
      {reviewing && (
        <ReviewDialog
          title={t(text.review)}
          request={{ operation: "savePolicies", input: { text: typed, revision: base.revision } }}
          onClose={() => setReviewing(false)}
          onSaved={discard}
          onStale={() => setReviewing(false)}
        />
      )}
    </div>
  );
}
