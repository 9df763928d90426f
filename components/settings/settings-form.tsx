"use client";

import { type FormEvent, type ReactNode, useState } from "react";
import { useViewer } from "@/components/api/viewer";
import { ConflictNotice } from "@/components/change/conflict-notice";
import { ReviewDialog } from "@/components/change/review-dialog";
import { SaveBar } from "@/components/change/save-bar";
import { RunnerList } from "@/components/runners/runner-list";
import { Card } from "@/components/ui/card";
import { useT } from "@/components/ui/language";
import { Section } from "@/components/ui/section";
import { groupBy } from "@/lib/common/collections";
import type { SettingKey } from "@/lib/home/setting-fields";
import type { SettingsView } from "@/lib/operations/settings/get-settings";
import { type Draft, editsBetween, type Values, valuesOf, withChanges } from "./draft";
import { NamedTables } from "./named-tables";
import { SettingInput } from "./setting-input";
import { text } from "./text";

/** `current` is false while the file could not be loaded again, and so may be out of date. */
export function SettingsForm({ saved, current }: { saved: SettingsView; current: boolean }): ReactNode {
  const t = useT();
  const { isAdmin } = useViewer();
  // `base` is the version that the author saw. With no edits, the form follows what is saved.
  const [edited, setEdited] = useState<{ base: SettingsView; values: Values }>();
  const [reviewing, setReviewing] = useState(false);
  const { base, values } = edited ?? { base: saved, values: valuesOf(saved) };
  const [mine, theirs] = [editsBetween(valuesOf(base), values), editsBetween(valuesOf(base), valuesOf(saved))];
  const discard = (): void => setEdited(undefined);
  if (mine.length === 0 && theirs.length > 0) discard();

  const draft: Draft = {
    values,
    saved,
    readOnly: !isAdmin,
    change: (changes) => setEdited({ base, values: withChanges(values, changes) }),
  };
  const general = saved.fields.filter(({ path }) => path.length === 1);
  const tables = groupBy(
    saved.fields.filter(({ path }) => path.length > 1),
    ({ path }) => path[0] as SettingKey,
  );

  function review(event: FormEvent): void {
    event.preventDefault();
    setReviewing(true);
  }

  return (
    <form onSubmit={review} className="max-w-4xl space-y-7">
      <Section title={t(text.general)} description={t(text.blankIsDefault)}>
        <Card className="grid gap-x-6 gap-y-4 p-4 sm:grid-cols-2">
          {general.map((field) => (
            <SettingInput key={field.key} field={field} path={field.path} draft={draft} />
          ))}
        </Card>
      </Section>
      {[...tables].map(([table, fields]) =>
        table === "runners" ? (
          <RunnerList key={table} />
        ) : (
          <NamedTables key={table} table={table} fields={fields} draft={draft} />
        ),
      )}
      {theirs.length > 0 && !reviewing && (
        <ConflictNotice
          theirs={theirs}
          mine={mine}
          onKeep={() => setEdited({ base: saved, values: withChanges(valuesOf(saved), mine) })}
          onDiscard={discard}
        />
      )}
      {isAdmin && <SaveBar hidden={!current} edits={mine.length} onDiscard={discard} />}
      {reviewing && (
        <ReviewDialog
          title={t(text.review)}
          request={{
            operation: "editSettings",
            input: { revision: base.revision, changes: mine.map(({ path, after }) => ({ path, value: after })) },
          }}
          onClose={() => setReviewing(false)}
          onSaved={discard}
          onStale={() => setReviewing(false)}
        />
      )}
    </form>
  );
}
