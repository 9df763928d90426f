"use client";

import { Plus, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { AgentPicker } from "@/components/agents/agent-picker";
import { api } from "@/components/api/client";
import { useAction } from "@/components/api/use-api";
import { Button, IconButton } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { useT } from "@/components/ui/language";
import { openActions } from "@/lib/grants/grant";
import type { GrantView } from "@/lib/operations/grants/grant-view";
import { text } from "./text";

const DAY_MS = 24 * 60 * 60 * 1000;
const CODE = { required: true, spellCheck: false, autoCapitalize: "off", className: "font-mono text-xs" } as const;

interface GrantFormProps {
  parent?: GrantView;
  onCreated(id: string): void;
  onClose(): void;
}

export function GrantForm({ parent, onCreated, onClose }: GrantFormProps): ReactNode {
  const t = useT();
  const [delegator, setDelegator] = useState(parent?.delegate ?? "");
  const [delegate, setDelegate] = useState("");
  const [openedAt] = useState(Date.now);
  const [expires, setExpires] = useState(() => localTime(parent ? Date.parse(parent.expires) : openedAt + DAY_MS));
  const expired = Date.parse(expires) <= openedAt && t(text.pastExpiry);
  const create = useAction(
    (form: FormData) =>
      api<GrantView>("POST", "/api/grants", { delegator, delegate, parent: parent?.delegation_id, ...termsIn(form) }),
    (grant) => onCreated(grant.delegation_id),
  );
  const zone = t(text.inZone(Intl.DateTimeFormat().resolvedOptions().timeZone));

  return (
    <ConfirmDialog
      size="md"
      title={t(parent ? text.createSub : text.create)}
      description={t(text.createHint)}
      confirmLabel={t(text.submit)}
      disabledReason={(!(delegator && delegate) && t(text.chooseBoth)) || expired}
      pending={create.isPending}
      error={create.error}
      onConfirm={create.mutate}
      onClose={onClose}
    >
      <div className="grid gap-4 sm:grid-cols-2">
        <Field label={t(text.delegator)}>
          <AgentPicker value={delegator} onChange={setDelegator} disabled={parent !== undefined} />
        </Field>
        <Field label={t(text.delegate)}>
          <AgentPicker value={delegate} onChange={setDelegate} />
        </Field>
        <Field label={t(text.actions)} hint={t(text.actionsHint)} className="sm:col-span-2">
          <Input
            name="actions"
            placeholder="documents.read"
            defaultValue={parent && openActions(parent).join(", ")}
            {...CODE}
          />
        </Field>
        <Field label={t(text.scopeType)}>
          <Input name="type" placeholder="CustomerDocs" defaultValue={parent?.resource_scope.type} {...CODE} />
        </Field>
        <Field label={t(text.scopeId)}>
          <Input name="scope" placeholder="CustCo" defaultValue={parent?.resource_scope.id} {...CODE} />
        </Field>
        <Field label={t(text.startsOptional)}>
          <Input name="not_before" type="datetime-local" max="9999-01-01T00:00" />
        </Field>
        <Field label={t(text.expires)} hint={zone} error={expired}>
          <Input
            required
            name="expires"
            type="datetime-local"
            max="9999-01-01T00:00"
            value={expires}
            onChange={(event) => setExpires(event.target.value)}
          />
        </Field>
      </div>
      <StageFields />
    </ConfirmDialog>
  );
}

function StageFields(): ReactNode {
  const t = useT();
  const [rows, setRows] = useState<number[]>([]);
  return (
    <fieldset className="space-y-2">
      <legend className="font-medium">{t(text.stages)}</legend>
      <p className="text-xs text-muted">{t(text.stagesHint)}</p>
      {rows.map((row) => (
        <div key={row} className="flex items-end gap-2">
          <Field label={t(text.stepName)} className="flex-1">
            <Input required name="stage" placeholder="review" maxLength={64} />
          </Field>
          <Field label={t(text.stageActions)} className="flex-2">
            <Input name="stage_actions" placeholder="email.send" {...CODE} />
          </Field>
          <IconButton
            icon={X}
            label={t(text.removeStage)}
            onClick={() => setRows(rows.filter((other) => other !== row))}
          />
        </div>
      ))}
      <Button size="sm" icon={Plus} onClick={() => setRows([...rows, (rows.at(-1) ?? 0) + 1])}>
        {t(text.addStage)}
      </Button>
    </fieldset>
  );
}

/** What a datetime-local input holds: the browser's own time, to the minute. */
function localTime(moment: number): string {
  return new Date(moment - new Date(moment).getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

function termsIn(form: FormData): object {
  const typed = (name: string, index = 0): string => String(form.getAll(name)[index]).trim();
  const list = (words: string): string[] => words.split(/[\s,，、]+/).filter(Boolean);
  return {
    actions: list(typed("actions")),
    resource_scope: { type: typed("type"), id: typed("scope") },
    not_before: new Date(typed("not_before")).toJSON(),
    expires: new Date(typed("expires")).toJSON(),
    stages: form.getAll("stage").map((name, index) => ({ name, actions: list(typed("stage_actions", index)) })),
  };
}
