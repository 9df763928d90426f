"use client";

import type { ReactNode } from "react";
import { ReplaySection } from "@/components/replay/replay-section";
import { Callout } from "@/components/ui/callout";
import { Disclosure } from "@/components/ui/disclosure";
import { useT } from "@/components/ui/language";
import type { Preview } from "@/lib/changes/preview";
import { EditList } from "./edit-list";
import { FileDiff } from "./file-diff";
import { ImpactView } from "./impact-view";
import type { ChangeRequest } from "./request";
import { text } from "./text";

const WARNINGS = [
  "schedules_stopped",
  "grants_stopped",
  "guardrail_stopped",
  "forbid_fails",
  "guardrail_broken",
  "guardrail_vacant",
  "retention_deletes",
  "secret_stays",
];

/** Everything that a dry run found. */
export function PreviewView({ preview, request }: { preview: Preview; request?: ChangeRequest }): ReactNode {
  const t = useT();
  const warns = preview.notices.some(({ code }) => WARNINGS.includes(code));
  return (
    <>
      {preview.notices.length > 0 && (
        <Callout tone={warns ? "warning" : "info"}>
          {preview.notices.map(({ message }, index) => (
            <p key={index} className="not-first:mt-1">
              {message}
            </p>
          ))}
        </Callout>
      )}
      {preview.edit_count > 0 && <EditList edits={preview.edits} total={preview.edit_count} />}
      <ImpactView impact={preview.impact} request={request} />
      <ReplaySection preview={preview} />
      {preview.file_count > 0 && (
        <Disclosure summary={t(text.files(preview.file_count))}>
          <FileDiff diff={preview.diff} file_count={preview.file_count} />
        </Disclosure>
      )}
    </>
  );
}
