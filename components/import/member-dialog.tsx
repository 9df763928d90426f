"use client";

import { type ReactNode, useState } from "react";
import { AgentPicker } from "@/components/agents/agent-picker";
import { CreateReview } from "@/components/change/create-review";
import { CodeInput } from "@/components/ui/code-input";
import { common } from "@/components/ui/common-text";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { useT } from "@/components/ui/language";
import { suggestId } from "@/lib/policy/ids";
import { text } from "./text";

export function MemberDialog({ initialDesk, onClose }: { initialDesk: string; onClose(): void }): ReactNode {
  const t = useT();
  const [desk, setDesk] = useState(initialDesk);
  const [displayName, setDisplayName] = useState("");
  // The id follows the name until someone types one.
  const [typedId, setTypedId] = useState<string>();
  const [reviewing, setReviewing] = useState(false);
  const id = typedId ?? suggestId(displayName);
  const heading = { title: t(text.addMember), description: t(text.addMemberHint) };

  if (reviewing) {
    return (
      <CreateReview
        {...heading}
        confirmLabel={t(text.addMember)}
        request={{ operation: "addTeamMember", input: { front_desk: desk, name: id, display_name: displayName } }}
        onClose={() => setReviewing(false)}
        onSaved={onClose}
      />
    );
  }
  return (
    <ConfirmDialog
      {...heading}
      confirmLabel={t(common.review)}
      disabledReason={!desk && t(text.chooseFrontDesk)}
      onConfirm={() => setReviewing(true)}
      onClose={onClose}
    >
      <Field label={t(text.frontDesk)}>
        <AgentPicker value={desk} onChange={setDesk} filter={({ department }) => department !== ""} />
      </Field>
      <Field label={t(common.displayName)}>
        <Input required value={displayName} onChange={({ target }) => setDisplayName(target.value)} />
      </Field>
      <Field label={t(common.id)}>
        <CodeInput required value={id} onChange={({ target }) => setTypedId(target.value)} />
      </Field>
    </ConfirmDialog>
  );
}
