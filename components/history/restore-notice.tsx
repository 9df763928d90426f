"use client";

import { type ReactNode, useState } from "react";
import { useDirectory } from "@/components/agents/directory";
import { useViewer } from "@/components/api/viewer";
import { ReviewDialog } from "@/components/change/review-dialog";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { useT } from "@/components/ui/language";
import { text } from "./text";

const SOURCES = [
  { source: "last_good", label: text.restore, hint: text.restoreHint, variant: "primary" },
  { source: "mirrors", label: text.rebuild, hint: text.rebuildHint, variant: "secondary" },
] as const;

/** Says why org.toml is unusable, if it is, and offers admins the two ways back. */
export function RestoreNotice(): ReactNode {
  const t = useT();
  const { isAdmin } = useViewer();
  const problem = useDirectory().data?.problem;
  const [chosen, setChosen] = useState<(typeof SOURCES)[number]>();
  // A file from a newer release is not broken, and is never rewritten.
  const actions = isAdmin && problem?.code !== "org_schema" && (
    <div className="flex flex-wrap gap-2">
      {SOURCES.map((way) => (
        <Button key={way.source} size="sm" variant={way.variant} onClick={() => setChosen(way)}>
          {t(way.label)}
        </Button>
      ))}
    </div>
  );
  return (
    <>
      {problem && (
        <Callout tone="danger" title={t(text.orgBroken)} action={actions}>
          {problem.message}
        </Callout>
      )}
      {chosen && (
        <ReviewDialog
          title={t(chosen.label)}
          description={t(chosen.hint)}
          request={{ operation: "restoreOrg", input: { source: chosen.source } }}
          onClose={() => setChosen(undefined)}
        />
      )}
    </>
  );
}
