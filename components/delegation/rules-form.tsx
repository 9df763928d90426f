"use client";

import { lazy, type ReactNode, useState } from "react";
import { useViewer } from "@/components/api/viewer";
import { ConflictNotice } from "@/components/change/conflict-notice";
import { ReviewDialog } from "@/components/change/review-dialog";
import { SaveBar } from "@/components/change/save-bar";
import { AfterThePage } from "@/components/ui/after-the-page";
import { Callout } from "@/components/ui/callout";
import { useT } from "@/components/ui/language";
import { Section } from "@/components/ui/section";
import { UnsavedGuard } from "@/components/ui/unsaved-guard";
import type { Delegation } from "@/lib/operations/delegation/get-delegation";
import { bodyOf, type Draft, editsBetween, emptyDraft, follow, isComplete, rebase, resultOf } from "./draft";
import { PairEditor } from "./pair-editor";
import { PairTable } from "./pair-table";
import { PolicyChoice } from "./policy-choice";
import { text } from "./text";

const PairReview = lazy(async () => ({ default: (await import("@/components/replay/pair-review")).PairReview }));

/** `current` is false while the rules could not be loaded again, and so may be out of date. */
export function RulesForm({ saved, current }: { saved: Delegation; current: boolean }): ReactNode {
  const t = useT();
  const { isAdmin } = useViewer();
  const [typed, setDraft] = useState<Draft>();
  const [reviewing, setReviewing] = useState(false);
  const discard = (): void => setDraft(undefined);

  // The draft outlives a file that is broken for a while.
  if (!saved.status.readable) {
    return (
      <Callout tone="danger" title={t(text.brokenTitle)}>
        <p>{saved.warnings.find(({ code }) => code === "config_unreadable")?.message}</p>
        <p className="mt-1">{t(text.brokenHint)}</p>
        <UnsavedGuard when={typed !== undefined} />
      </Callout>
    );
  }

  const draft = typed && isAdmin ? follow(typed, saved) : emptyDraft(saved);
  const result = resultOf(draft);
  const mine = editsBetween(draft.base, result);
  const theirs = editsBetween(draft.base, saved);

  return (
    <div className="flex min-w-0 flex-col gap-7">
      <PolicyChoice
        saved={saved.policy}
        chosen={result.policy}
        onChange={(policy) => setDraft({ ...draft, policy })}
        readOnly={!isAdmin}
      />
      <div className="flex flex-col gap-3">
        <PairEditor draft={draft} onChange={setDraft} readOnly={!isAdmin} />
        {theirs.length > 0 && !reviewing && (
          <ConflictNotice
            theirs={theirs}
            mine={mine}
            onKeep={() => setDraft(rebase(draft, saved))}
            onDiscard={discard}
          />
        )}
      </div>
      <SaveBar
        hidden={!isAdmin || !current}
        edits={mine.length}
        disabledReason={!draft.added.every(isComplete) && t(text.incomplete)}
        onDiscard={discard}
        onSave={() => setReviewing(true)}
      />
      {saved.allow_one_way.length > 0 && (
        <Section title={t(text.oneWay)} description={t(text.oneWayMeaning)}>
          <PairTable oneWay label={t(text.oneWay)} pairs={saved.allow_one_way} />
        </Section>
      )}
      {saved.allow.length > 0 && (
        <AfterThePage>
          <PairReview />
        </AfterThePage>
      )}
      {reviewing && (
        <ReviewDialog
          title={t(text.review)}
          request={{ operation: "saveDelegation", input: bodyOf(draft) }}
          danger={draft.policy === "open"}
          onClose={() => setReviewing(false)}
          onSaved={discard}
          onStale={() => setReviewing(false)}
        >
          {draft.policy === "open" && (
            <Callout tone="danger" title={t(text.openShort)}>
              {t(text.openWarning)}
            </Callout>
          )}
        </ReviewDialog>
      )}
    </div>
  );
}
