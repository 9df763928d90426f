"use client";

import { type FormEvent, type ReactNode, useState } from "react";
import { ConflictNotice } from "@/components/change/conflict-notice";
import { ReviewDialog } from "@/components/change/review-dialog";
import { SaveBar } from "@/components/change/save-bar";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { useT } from "@/components/ui/language";
import { LIMITS } from "@/lib/common/limits";
import type { AgentDetail } from "@/lib/operations/agents/get-agent";
import { editsBetween, fieldsOf, type Profile } from "./profile";
import { ProfileFields } from "./profile-fields";
import { text } from "./text";

/** `current` is false while the employee could not be loaded again, and so may be out of date. */
export function ProfileForm({ saved, current }: { saved: AgentDetail; current: boolean }): ReactNode {
  const t = useT();
  const { id } = saved;
  // `base` is the version that the author saw. With no draft, the form follows what is saved.
  const [draft, setDraft] = useState<{ base: AgentDetail; value: Profile }>();
  const [reviewing, setReviewing] = useState(false);
  const { base, value } = draft ?? { base: saved, value: saved };
  const [mine, theirs] = [editsBetween(id, base, value), editsBetween(id, base, saved)];
  const unnamed = value.display_name.trim() === "" && t(text.needsName);
  const discard = (): void => setDraft(undefined);

  function edit(from: AgentDetail, edited: Profile): void {
    setDraft(editsBetween(id, from, edited).length > 0 ? { base: from, value: edited } : undefined);
  }

  function review(event: FormEvent): void {
    event.preventDefault();
    setReviewing(true);
  }

  return (
    <form onSubmit={review} className="space-y-4">
      <ProfileFields id={id} value={value} onChange={(edited) => edit(base, edited)}>
        <Field label={t(text.description)} hint={t(text.descriptionHint)}>
          <Input
            value={value.description}
            maxLength={LIMITS.descriptionCharacters}
            onChange={({ target }) => edit(base, { ...value, description: target.value })}
          />
        </Field>
      </ProfileFields>
      {theirs.length > 0 && !reviewing && (
        <ConflictNotice
          theirs={theirs}
          mine={mine}
          onKeep={() => edit(saved, { ...saved, ...fieldsOf(mine) })}
          onDiscard={discard}
        />
      )}
      <SaveBar hidden={!current} edits={mine.length} disabledReason={unnamed} onDiscard={discard} />
      {reviewing && (
        <ReviewDialog
          title={t(text.reviewOf(base.display_name))}
          request={{
            operation: "updateAgent",
            input: { id, ...fieldsOf(mine), revision: (theirs.length > 0 ? base : saved).revision },
          }}
          onClose={() => setReviewing(false)}
          onSaved={discard}
          onStale={() => setReviewing(false)}
        />
      )}
    </form>
  );
}
