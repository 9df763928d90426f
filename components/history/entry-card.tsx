"use client";

import { Undo2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useApi } from "@/components/api/use-api";
import { useViewer } from "@/components/api/viewer";
import { EditList } from "@/components/change/edit-list";
import { Button } from "@/components/ui/button";
import { Callout, ErrorCallout } from "@/components/ui/callout";
import { useT } from "@/components/ui/language";
import { Link } from "@/components/ui/link";
import { Time } from "@/components/ui/time";
import type { HistoryEntry } from "@/lib/operations/history/entries";
import { Author, entryHref, titleOf } from "./entry-heading";
import { text } from "./text";
import { UndoDialog } from "./undo-dialog";

export function EntryCard({ entry }: { entry: HistoryEntry }): ReactNode {
  const t = useT();
  const { readOnly } = useViewer();
  const [undoing, setUndoing] = useState(false);
  const { id, gained, lost, undone_by } = entry;
  return (
    <article aria-label={t(text.entry(id))} className="flex gap-x-3 py-4 max-sm:flex-col">
      <Link href={entryHref(id)} className="w-10 shrink-0 self-start text-muted tabular-nums hover:underline">
        #{id}
      </Link>
      <div className="min-w-0 flex-1 space-y-2">
        <div className="flex items-start gap-3">
          <div className="min-w-0 flex-1">
            <h2 className="font-medium">{t(titleOf(entry))}</h2>
            <p className="mt-0.5 flex flex-wrap items-center gap-x-3 text-muted">
              <Author actor={entry.actor} via={entry.via} />
              <Time value={entry.at} />
              {Boolean(gained || lost) && <span>{t(text.impact(gained!, lost!))}</span>}
              {undone_by !== null && (
                <Link href={entryHref(undone_by)} className="link">
                  {t(text.undoneBy(undone_by))}
                </Link>
              )}
            </p>
          </div>
          {!readOnly && entry.reversible && undone_by === null && !entry.partial && (
            <Button size="sm" icon={Undo2} onClick={() => setUndoing(true)}>
              {t(text.undo)}
            </Button>
          )}
        </div>
        {entry.note && (
          <blockquote className="border-l-2 border-line-strong pl-3 wrap-anywhere">{entry.note}</blockquote>
        )}
        <Edits entry={entry} />
        {entry.partial && <p className="text-muted">{t(text.partial)}</p>}
        {entry.conflicts.length > 0 && <Callout tone="warning">{t(text.leftAlone(entry.conflicts))}</Callout>}
      </div>
      {undoing && <UndoDialog id={id} onClose={() => setUndoing(false)} />}
    </article>
  );
}

/** A list carries only an entry's first edits; the rest are fetched when asked for. */
function Edits({ entry }: { entry: HistoryEntry }): ReactNode {
  const t = useT();
  const [wanted, setWanted] = useState(false);
  const full = useApi([], "getHistoryEntry", { id: entry.id }, { enabled: wanted });
  const { edits } = (wanted && full.data) || entry;
  return (
    <>
      {edits.length > 0 && <EditList edits={edits} />}
      {edits.length < entry.edit_count && (
        <Button size="sm" pending={full.isFetching} onClick={() => setWanted(true)}>
          {t(text.allEdits(entry.edit_count))}
        </Button>
      )}
      <ErrorCallout error={full.error} />
    </>
  );
}
