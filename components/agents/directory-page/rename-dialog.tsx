"use client";

import { type ReactNode, useState } from "react";
import { ReviewDialog } from "@/components/change/review-dialog";
import { Callout } from "@/components/ui/callout";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { Field } from "@/components/ui/field";
import { Select } from "@/components/ui/input";
import { useT } from "@/components/ui/language";
import { DepartmentField, storedAs } from "../department-field";
import type { Directory } from "../directory";
import { text } from "./text";

interface RenameDialogProps {
  departments: Directory["departments"];
  initial: string;
  onClose(): void;
  onSaved(): void;
}

export default function RenameDialog({ departments, initial, onClose, onSaved }: RenameDialogProps): ReactNode {
  const t = useT();
  const names = [...departments.keys()];
  const [from, setFrom] = useState(departments.has(initial) ? initial : (names[0] ?? ""));
  const [to, setTo] = useState("");
  const [reviewedTitle, setReviewedTitle] = useState<string>();
  const stored = storedAs(to, departments);
  const joined = stored === from ? undefined : departments.get(stored);

  if (reviewedTitle) {
    return (
      <ReviewDialog
        title={reviewedTitle}
        request={{ operation: "renameDepartment", input: { from, to } }}
        onClose={() => setReviewedTitle(undefined)}
        onSaved={onSaved}
      />
    );
  }
  return (
    <ConfirmDialog
      title={t(text.rename)}
      description={t(text.renameHint)}
      confirmLabel={t(text.review)}
      onConfirm={() => setReviewedTitle(t(joined ? text.merge : text.rename))}
      onClose={onClose}
    >
      <Field label={t(text.department)}>
        <Select value={from} onChange={(event) => setFrom(event.target.value)}>
          {names.map((name) => (
            <option key={name} value={name}>{`${name} (${departments.get(name)})`}</option>
          ))}
        </Select>
      </Field>
      <DepartmentField required label={t(text.newName)} value={to} onChange={setTo} />
      {joined && <Callout>{t(text.mergesInto(stored, joined))}</Callout>}
    </ConfirmDialog>
  );
}
