"use client";

import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { useT } from "@/components/ui/language";
import type { Edit } from "@/lib/policy/edits";
import { EditList } from "./edit-list";
import { text } from "./text";

interface ConflictNoticeProps {
  /** What someone else saved, and what the draft holds, both measured from where the draft began. */
  theirs: readonly Edit[];
  mine: readonly Edit[];
  /** Moves the draft onto the saved version. */
  onKeep(): void;
  onDiscard(): void;
}

export function ConflictNotice({ theirs, mine, onKeep, onDiscard }: ConflictNoticeProps): ReactNode {
  const t = useT();
  return (
    <section aria-label={t(text.conflictTitle)} aria-live="polite">
      <Callout tone="warning" title={t(text.conflictTitle)}>
        {t(text.conflictBody)}
        <div className="my-3 grid gap-3 md:grid-cols-2">
          {[
            { title: t(text.theirs), edits: theirs },
            { title: t(text.mine), edits: mine },
          ].map(({ title, edits }) => (
            <div key={title} role="group" aria-label={title} className="min-w-0 [&>ul]:bg-surface">
              <p className="mb-1 font-medium">{title}</p>
              <EditList edits={edits} />
            </div>
          ))}
        </div>
        <div className="flex flex-wrap gap-2">
          <Button onClick={onKeep}>{t(text.keepMine)}</Button>
          <Button onClick={onDiscard}>{t(text.discardMine)}</Button>
        </div>
      </Callout>
    </section>
  );
}
