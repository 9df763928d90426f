"use client";

import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { useT } from "@/components/ui/language";
import type { Text } from "@/lib/common/text";
import type { Edit } from "@/lib/policy/edits";
import { EditList } from "./edit-list";
import { editText } from "./edit-text";
import { text } from "./text";

interface ConflictNoticeProps {
  /** What someone else saved, and what the draft holds, both measured from where the draft began. */
  theirs: readonly Edit[];
  mine: readonly Edit[];
  /** The names of lists whose two versions cannot be merged. Single values are found here. */
  unmergeable?: readonly Text[];
  /** Moves the draft onto the saved version. */
  onKeep(): void;
  onDiscard(): void;
}

/** Says which of someone else's changes a draft would take the place of. */
export function Replaces({ names }: { names: readonly string[] }): ReactNode {
  const t = useT();
  const words = {
    en: `You both changed ${names.join(", ")}. Applying your draft replaces what they saved there.`,
    zh: `你們都修改了「${names.join("」、「")}」。套用你的草稿會取代對方在該處儲存的內容。`,
  };
  return names.length > 0 && <p className="my-3 font-medium">{t(words)}</p>;
}

function nameOf(edit: Edit): Text | undefined {
  if (edit.type === "option") return { en: edit.path.join("."), zh: edit.path.join(".") };
  if (edit.type === "setting") return editText.settings[edit.key];
  return edit.type === "field" ? editText.fields[edit.field] : undefined;
}

function valuesSetByBoth(theirs: readonly Edit[], mine: readonly Edit[]): Text[] {
  const differs = (edit: Edit): boolean =>
    theirs.some((other) => nameOf(other)?.en === nameOf(edit)?.en && other.after !== edit.after);
  return mine.filter(differs).flatMap((edit) => nameOf(edit) ?? []);
}

export function ConflictNotice({ theirs, mine, unmergeable = [], onKeep, onDiscard }: ConflictNoticeProps): ReactNode {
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
        <Replaces names={[...valuesSetByBoth(theirs, mine), ...unmergeable].map((name) => t(name))} />
        <div className="flex flex-wrap gap-2">
          <Button onClick={onKeep}>{t(text.keepMine)}</Button>
          <Button onClick={onDiscard}>{t(text.discardMine)}</Button>
        </div>
      </Callout>
    </section>
  );
}
