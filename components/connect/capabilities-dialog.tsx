"use client";

import { type ReactNode, useState } from "react";
import { ConflictNotice } from "@/components/change/conflict-notice";
import { editText } from "@/components/change/edit-text";
import { ReviewDialog } from "@/components/change/review-dialog";
import { common } from "@/components/ui/common-text";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { Field } from "@/components/ui/field";
import { Textarea } from "@/components/ui/input";
import { useT } from "@/components/ui/language";
import type { Capabilities } from "@/lib/operations/connect/get-connection";
import type { ToolsEdit } from "@/lib/policy/edits";
import { mergeTools } from "./merge-tools";
import { text } from "./text";

type Lists = Omit<Capabilities, "revision">;

const LISTS = [
  { field: "allowed_tools", hint: text.allowedHint },
  { field: "denied_tools", hint: text.deniedHint },
] as const;

interface CapabilitiesDialogProps {
  id: string;
  saved: Capabilities;
  onClose(): void;
}

export function CapabilitiesDialog({ id, saved, onClose }: CapabilitiesDialogProps): ReactNode {
  const t = useT();
  const [base, setBase] = useState(saved);
  /** Only the lists that were typed in, so that saving leaves the other as it is. */
  const [typed, setTyped] = useState<Partial<Record<keyof Lists, string>>>({});
  const [reviewing, setReviewing] = useState(false);

  const read = (field: keyof Lists): string[] => (typed[field] === undefined ? base[field] : toolNames(typed[field]));
  const draft: Lists = { allowed_tools: read("allowed_tools"), denied_tools: read("denied_tools") };
  const mine = differences(id, base, draft);
  const stale = saved.revision !== base.revision;
  const merges = mine.map((edit) => ({ ...edit, merged: mergeTools(edit, saved[edit.field]) }));

  function applyOnTop(): void {
    setTyped(Object.fromEntries(merges.map(({ field, merged, after }) => [field, (merged ?? after).join("\n")])));
    setBase(saved);
  }

  if (reviewing) {
    return (
      <ReviewDialog
        title={t(text.reviewCapabilities)}
        request={{ operation: "setCapabilities", input: { id, ...draft, revision: base.revision } }}
        onClose={() => setReviewing(false)}
        onStale={() => setReviewing(false)}
        onSaved={onClose}
      />
    );
  }
  return (
    <ConfirmDialog
      size="md"
      title={t(text.editCapabilities)}
      confirmLabel={t(common.review)}
      disabledReason={stale ? t(text.resolveFirst) : mine.length === 0 && t(text.unchanged)}
      onConfirm={() => setReviewing(true)}
      onClose={onClose}
    >
      {stale && (
        <ConflictNotice
          theirs={differences(id, base, saved)}
          mine={mine}
          unmergeable={merges.flatMap(({ field, merged }) => (merged ? [] : editText.fields[field]))}
          onKeep={applyOnTop}
          onDiscard={onClose}
        />
      )}
      {LISTS.map(({ field, hint }) => (
        <Field key={field} label={t(editText.fields[field])} hint={t(hint)}>
          <Textarea
            rows={4}
            spellCheck={false}
            className="font-mono"
            value={typed[field] ?? base[field].join("\n")}
            onChange={(event) => setTyped({ ...typed, [field]: event.target.value })}
          />
        </Field>
      ))}
    </ConfirmDialog>
  );
}

/** People separate names with commas too, but one inside `Bash(…)` belongs to the name. */
function toolNames(typed: string): string[] {
  return typed
    .split(/\n|[,，、](?![^(\n]*\))/)
    .map((name) => name.trim())
    .filter(Boolean);
}

function differences(id: string, before: Lists, after: Lists): ToolsEdit[] {
  return LISTS.filter(({ field }) => before[field].join("\n") !== after[field].join("\n")).map(({ field }) => ({
    type: "tools",
    id,
    field,
    before: before[field],
    after: after[field],
  }));
}
