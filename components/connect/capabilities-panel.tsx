"use client";

import { Pencil } from "lucide-react";
import { type ReactNode, useState } from "react";
import { agentPath } from "@/components/agents/directory";
import { ConflictNotice } from "@/components/change/conflict-notice";
import { ReviewDialog } from "@/components/change/review-dialog";
import { Button } from "@/components/ui/button";
import { Code } from "@/components/ui/code";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { Fact, Facts } from "@/components/ui/facts";
import { Field } from "@/components/ui/field";
import { Textarea } from "@/components/ui/input";
import { useT } from "@/components/ui/language";
import { Section } from "@/components/ui/section";
import type { Capabilities, ConnectionDetail } from "@/lib/operations/connect/get-connection";
import type { ToolsEdit } from "@/lib/policy/edits";
import { text } from "./text";

type Lists = Omit<Capabilities, "revision">;

const LISTS = [
  { field: "allowed_tools", empty: text.allTools, hint: text.allowedHint },
  { field: "denied_tools", empty: text.none, hint: text.deniedHint },
] as const;

export function CapabilitiesPanel({
  connection,
  saved,
}: {
  connection: ConnectionDetail;
  saved: Capabilities;
}): ReactNode {
  const t = useT();
  const [editing, setEditing] = useState(false);
  const action = connection.editable && (
    <Button icon={Pencil} aria-label={t(text.editCapabilities)} onClick={() => setEditing(true)}>
      {t(text.edit)}
    </Button>
  );
  return (
    <Section title={t(text.capabilities)} description={t(text.capabilitiesMeaning)} actions={action}>
      <Facts>
        {LISTS.map(({ field, empty }) => (
          <Fact key={field} label={t(text[field])}>
            {saved[field].length === 0 ? t(empty) : saved[field].map((tool, index) => <Code key={index}>{tool}</Code>)}
          </Fact>
        ))}
      </Facts>
      {editing && <Editor id={connection.id} saved={saved} onClose={() => setEditing(false)} />}
    </Section>
  );
}

function Editor({ id, saved, onClose }: { id: string; saved: Capabilities; onClose(): void }): ReactNode {
  const t = useT();
  const [base, setBase] = useState(saved);
  /** Only the lists that were typed in, so that saving leaves the other as it is. */
  const [typed, setTyped] = useState<Partial<Record<keyof Lists, string>>>({});
  const [reviewing, setReviewing] = useState(false);

  const read = (field: keyof Lists): string[] => (typed[field] === undefined ? base[field] : toolNames(typed[field]));
  const draft: Lists = { allowed_tools: read("allowed_tools"), denied_tools: read("denied_tools") };
  const mine = differences(id, base, draft);
  const stale = saved.revision !== base.revision;

  if (reviewing) {
    return (
      <ReviewDialog
        title={t(text.reviewCapabilities)}
        request={{ method: "PUT", path: `${agentPath(id)}/capabilities`, body: { ...draft, revision: base.revision } }}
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
      confirmLabel={t(text.review)}
      disabledReason={stale ? t(text.resolveFirst) : mine.length === 0 && t(text.unchanged)}
      onConfirm={() => setReviewing(true)}
      onClose={onClose}
    >
      {stale && (
        <ConflictNotice
          theirs={differences(id, base, saved)}
          mine={mine}
          onKeep={() => setBase(saved)}
          onDiscard={onClose}
        />
      )}
      {LISTS.map(({ field, hint }) => (
        <Field key={field} label={t(text[field])} hint={t(hint)}>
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
