"use client";

import { Plus, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { AgentPicker } from "@/components/agents/agent-picker";
import { api } from "@/components/api/client";
import { ActionDialog } from "@/components/ui/action-dialog";
import { Button, IconButton } from "@/components/ui/button";
import { CodeInput } from "@/components/ui/code-input";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { useT } from "@/components/ui/language";
import { LATEST_LOCAL_TIME, localInputValue } from "@/components/ui/local-time";
import { openActions } from "@/lib/grants/grant";
import type { GrantView } from "@/lib/operations/grants/grant-view";
import type { InputOf } from "@/lib/server/api-types";
import { text } from "./text";

const DAY_MS = 24 * 60 * 60 * 1000;

interface GrantFormProps {
  parent?: GrantView;
  onAdded(id: string): void;
  onClose(): void;
}

export function GrantForm({ parent, onAdded, onClose }: GrantFormProps): ReactNode {
  const t = useT();
  const [delegator, setDelegator] = useState(parent?.delegate ?? "");
  const [delegate, setDelegate] = useState("");
  const [openedAt] = useState(Date.now);
  const [expires, setExpires] = useState(() => localInputValue(new Date(parent?.expires ?? openedAt + DAY_MS)));
  const expired = Date.parse(expires) <= openedAt && t(text.pastExpiry);
  const add = (form: FormData): Promise<GrantView> =>
    api.createGrant({ delegator, delegate, parent: parent?.delegation_id, ...termsIn(form) });
  const title = t(parent ? text.addSub : text.add);
  const zone = t(text.inZone(Intl.DateTimeFormat().resolvedOptions().timeZone));

  return (
    <ActionDialog
      size="md"
      title={title}
      description={t(text.addHint)}
      confirmLabel={title}
      disabledReason={(!(delegator && delegate) && t(text.chooseBoth)) || expired}
      send={add}
      onDone={(grant) => onAdded(grant.delegation_id)}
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
          <CodeInput
            required
            name="actions"
            placeholder="documents.read"
            defaultValue={parent && openActions(parent).join(", ")}
          />
        </Field>
        <Field label={t(text.scopeType)}>
          <CodeInput required name="type" placeholder="CustomerDocs" defaultValue={parent?.resource_scope.type} />
        </Field>
        <Field label={t(text.scopeId)}>
          <CodeInput required name="scope" placeholder="CustCo" defaultValue={parent?.resource_scope.id} />
        </Field>
        <Field label={t(text.startsOptional)}>
          <Input name="not_before" type="datetime-local" max={LATEST_LOCAL_TIME} />
        </Field>
        <Field label={t(text.expires)} hint={zone} error={expired}>
          <Input
            required
            name="expires"
            type="datetime-local"
            max={LATEST_LOCAL_TIME}
            value={expires}
            onChange={(event) => setExpires(event.target.value)}
          />
        </Field>
      </div>
      <StageFields />
    </ActionDialog>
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
            <CodeInput required name="stage_actions" placeholder="email.send" />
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

function termsIn(form: FormData): Omit<InputOf<"createGrant">, "delegator" | "delegate"> {
  const typed = (name: string, index = 0): string => String(form.getAll(name)[index]).trim();
  const list = (words: string): string[] => words.split(/[\s,，、]+/).filter(Boolean);
  return {
    actions: list(typed("actions")),
    resource_scope: { type: typed("type"), id: typed("scope") },
    not_before: new Date(typed("not_before")).toJSON(),
    expires: new Date(typed("expires")).toJSON(),
    stages: form
      .getAll("stage")
      .map((name, index) => ({ name: String(name), actions: list(typed("stage_actions", index)) })),
  };
}
