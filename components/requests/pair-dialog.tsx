"use client";

import { type ReactNode, useState } from "react";
import { AgentPicker } from "@/components/agents/agent-picker";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { Field } from "@/components/ui/field";
import { Input, Textarea } from "@/components/ui/input";
import { useT } from "@/components/ui/language";
import { LIMITS } from "@/lib/common/limits";
import { text } from "./text";
import { useSend } from "./use-send";

/** The partner is typed and not picked, since a manager cannot see those whom they cannot reach yet. */
export function PairDialog({ agent, onClose }: { agent: string; onClose(): void }): ReactNode {
  const t = useT();
  const [own, setOwn] = useState(agent);
  const send = useSend(onClose);
  return (
    <ConfirmDialog
      title={t(text.askForPair)}
      description={t(text.pairHint)}
      confirmLabel={t(text.send)}
      pending={send.isPending}
      error={send.error}
      onConfirm={(form) =>
        send.mutate({
          operation: "changePairs",
          input: { add: [[own, form.get("other")]] },
          note: String(form.get("note")),
        })
      }
      onClose={onClose}
    >
      <Field label={t(text.ownSide)}>
        <AgentPicker value={own} onChange={setOwn} filter={({ id, editable }) => editable || id === agent} />
      </Field>
      <Field label={t(text.otherSide)} hint={t(text.otherSideHint)}>
        <Input name="other" required maxLength={LIMITS.displayNameCharacters} />
      </Field>
      <Field label={t(text.why)}>
        <Textarea name="note" rows={2} maxLength={LIMITS.noteCharacters} />
      </Field>
    </ConfirmDialog>
  );
}
