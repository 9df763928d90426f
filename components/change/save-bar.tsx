"use client";

import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { useT } from "@/components/ui/language";
import { UnsavedGuard } from "@/components/ui/unsaved-guard";
import { text } from "./text";

interface SaveBarProps {
  edits: number;
  disabledReason?: string | false;
  /** Leaves only the guard, for a form whose data could not be loaded. */
  hidden?: boolean;
  onDiscard(): void;
  /** Left out inside a form, which the button then submits. */
  onSave?(): void;
}

/** Stays in view at the foot of a form, and guards its draft. */
export function SaveBar({ edits, disabledReason, hidden, onDiscard, onSave }: SaveBarProps): ReactNode {
  const t = useT();
  const guard = <UnsavedGuard when={edits > 0} />;
  if (hidden) return guard;
  return (
    <div
      className={`flex flex-wrap items-center justify-end gap-2 rounded-lg border px-3 py-2 ${edits > 0 ? "sticky bottom-3 z-20 border-line-strong bg-raised shadow-overlay" : "bg-canvas"}`}
    >
      <p aria-live="polite" className={edits > 0 ? "mr-auto font-medium" : "mr-auto text-muted"}>
        {t(edits > 0 ? text.unsaved(edits) : text.nothingToSave)}
      </p>
      {edits > 0 && (
        <Button variant="ghost" onClick={onDiscard}>
          {t(text.discard)}
        </Button>
      )}
      <Button
        type="submit"
        variant="primary"
        onClick={onSave}
        disabledReason={disabledReason || (edits === 0 && t(text.nothingToSave))}
      >
        {t(text.reviewAndSave)}
      </Button>
      {guard}
    </div>
  );
}
