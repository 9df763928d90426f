"use client";

import { type ReactNode, useState } from "react";
import { ReviewDialog } from "@/components/change/review-dialog";
import { labels, text as settingsText } from "@/components/settings/text";
import { common } from "@/components/ui/common-text";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { useT } from "@/components/ui/language";
import { RunnerSelect } from "./runner-select";
import { text } from "./text";

/** As typed. Empty is the default. */
type Values = { runner: string; max_concurrent: string };

interface RunnerDialogProps {
  agentId: string;
  revision: string;
  saved: Values;
  usualLimit: number;
  onClose(): void;
}

export function RunnerDialog({ agentId, revision, saved, usualLimit, onClose }: RunnerDialogProps): ReactNode {
  const t = useT();
  // Only what was touched, so that another's change to the other field stands.
  const [typed, setTyped] = useState<Partial<Values>>({});
  const [reviewedAt, setReviewedAt] = useState<string>();
  const draft = { ...saved, ...typed };
  const limit = draft.max_concurrent === "" ? null : Number(draft.max_concurrent);
  const values = { runner: draft.runner || null, max_concurrent: limit };
  const changes = (["runner", "max_concurrent"] as const)
    .filter((key) => draft[key] !== saved[key])
    .map((key) => ({ path: ["agents", agentId, key], value: values[key] }));
  const isInRange = limit === null || (Number.isInteger(limit) && limit >= 1 && limit <= 256);

  if (reviewedAt) {
    return (
      <ReviewDialog
        title={t(text.review)}
        request={{ operation: "editSettings", input: { revision: reviewedAt, changes } }}
        onClose={() => setReviewedAt(undefined)}
        onStale={() => setReviewedAt(undefined)}
        onSaved={onClose}
      />
    );
  }
  return (
    <ConfirmDialog
      title={t(text.edit)}
      confirmLabel={t(common.review)}
      disabledReason={isInRange ? changes.length === 0 && t(text.unchanged) : t(text.outOfRange)}
      onConfirm={() => setReviewedAt(revision)}
      onClose={onClose}
    >
      <Field label={t(labels["agents.runner"])}>
        <RunnerSelect value={draft.runner} onChange={(runner) => setTyped({ ...typed, runner })} />
      </Field>
      <Field label={t(labels["agents.max_concurrent"])}>
        <Input
          type="number"
          min={1}
          max={256}
          placeholder={t(settingsText.byDefault(usualLimit))}
          value={draft.max_concurrent}
          onChange={({ target }) => setTyped({ ...typed, max_concurrent: target.value })}
        />
      </Field>
    </ConfirmDialog>
  );
}
