"use client";

import { type ReactNode, useState } from "react";
import { ReviewDialog } from "@/components/change/review-dialog";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { Field } from "@/components/ui/field";
import { useT } from "@/components/ui/language";
import type { Placement } from "@/lib/policy/org";
import { AgentPicker } from "../agent-picker";
import { DepartmentField } from "../department-field";
import { text as agentText } from "../text";
import { text } from "./text";

interface BulkDialogProps {
  field: keyof Placement;
  ids: ReadonlySet<string>;
  onClose(): void;
  onSaved(): void;
}

export default function BulkDialog({ field, ids, onClose, onSaved }: BulkDialogProps): ReactNode {
  const t = useT();
  const [value, setValue] = useState(field === "department" ? "" : null);
  const [reviewing, setReviewing] = useState(false);
  const heading = { title: t(text.set[field]), description: t(text.appliesTo(ids.size)) };

  if (reviewing) {
    const body = { ids: [...ids], [field]: value };
    return (
      <ReviewDialog
        {...heading}
        request={{ operation: "updateAgents", input: body }}
        onClose={() => setReviewing(false)}
        onSaved={onSaved}
      />
    );
  }
  return (
    <ConfirmDialog
      {...heading}
      confirmLabel={t(text.review)}
      disabledReason={value === null && t(text.chooseManager)}
      onConfirm={() => setReviewing(true)}
      onClose={onClose}
    >
      {field === "department" ? (
        <DepartmentField value={value ?? ""} onChange={setValue} />
      ) : (
        <Field label={t(text.manager)}>
          <AgentPicker
            value={value}
            onChange={setValue}
            noneLabel={t(agentText.noManager)}
            placeholder={value === null ? t(text.chooseManager) : undefined}
            filter={({ id }) => !ids.has(id)}
          />
        </Field>
      )}
    </ConfirmDialog>
  );
}
