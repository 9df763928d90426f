"use client";

import { type ReactNode, useState } from "react";
import { AgentPicker } from "@/components/agents/agent-picker";
import { api } from "@/components/api/client";
import { useViewer } from "@/components/api/viewer";
import { ActionDialog } from "@/components/ui/action-dialog";
import { Field } from "@/components/ui/field";
import { textIn } from "@/components/ui/form-text";
import { Input, Textarea } from "@/components/ui/input";
import { useT } from "@/components/ui/language";
import { LIMITS } from "@/lib/common/limits";
import type { Pair } from "@/lib/policy/rules";
import { text } from "./text";

interface PairDialogProps {
  /** What the form starts with: someone in the manager's team, and the partner if known. */
  pair: Pair;
  onClose(): void;
}

/** The partner is typed and not picked, since a manager cannot see those whom they cannot reach yet. */
export function PairDialog({ pair, onClose }: PairDialogProps): ReactNode {
  const t = useT();
  const { agent } = useViewer();
  const [own, setOwn] = useState(pair[0]);
  const ask = (form: FormData): Promise<unknown> =>
    api.sendRequest({
      operation: "changePairs",
      input: { add: [[own, textIn(form, "other")]] },
      note: textIn(form, "note"),
    });
  return (
    <ActionDialog
      title={t(text.askForPair)}
      description={t(text.pairHint)}
      confirmLabel={t(text.send)}
      send={ask}
      success={t(text.sent)}
      onClose={onClose}
    >
      <Field label={t(text.ownSide)}>
        <AgentPicker value={own} onChange={setOwn} filter={({ id, editable }) => editable || id === agent} />
      </Field>
      <Field label={t(text.otherSide)} hint={t(text.otherSideHint)}>
        <Input name="other" required defaultValue={pair[1]} maxLength={LIMITS.displayNameCharacters} />
      </Field>
      <Field label={t(text.why)}>
        <Textarea name="note" rows={2} maxLength={LIMITS.noteCharacters} />
      </Field>
    </ActionDialog>
  );
}
