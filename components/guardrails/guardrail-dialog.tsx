"use client";

import { type ReactNode, useState } from "react";
import { AgentPicker } from "@/components/agents/agent-picker";
import { DepartmentInput } from "@/components/agents/department-input";
import type { ChangeRequest } from "@/components/change/request";
import { ReviewDialog } from "@/components/change/review-dialog";
import { Button } from "@/components/ui/button";
import { common } from "@/components/ui/common-text";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { Field } from "@/components/ui/field";
import { Input, Select } from "@/components/ui/input";
import { useT } from "@/components/ui/language";
import { Options } from "@/components/ui/options";
import { RadioCards } from "@/components/ui/radio-cards";
import { LIMITS } from "@/lib/common/limits";
import type { JudgedGuardrail } from "@/lib/operations/guardrails/list-guardrails";
import type { Party } from "@/lib/policy/guardrails";
import { text } from "./text";

const KINDS = ["never", "always"] as const;

const UNCHOSEN: Party = { type: "department", name: "" };

/** Edits `rule`, or adds one if there is none. */
export function GuardrailDialog({ rule, onClose }: { rule?: JudgedGuardrail; onClose(): void }): ReactNode {
  const t = useT();
  const [kind, setKind] = useState(rule?.kind ?? "never");
  const [from, setFrom] = useState(rule?.from ?? UNCHOSEN);
  const [to, setTo] = useState(rule?.to ?? UNCHOSEN);
  const [note, setNote] = useState(rule?.note ?? "");
  const [reviewing, setReviewing] = useState<{ allow_empty: boolean }>();
  const input = { kind, from, to, note, ...reviewing };
  const title = t(rule ? text.edit : text.add);

  if (reviewing) {
    const request: ChangeRequest = rule
      ? { operation: "updateGuardrail", input: { ...input, id: rule.id, revision: rule.revision } }
      : { operation: "createGuardrail", input };
    return (
      <ReviewDialog
        key={String(reviewing.allow_empty)}
        title={title}
        request={request}
        confirmLabel={t(rule ? common.save : text.add)}
        onClose={() => setReviewing(undefined)}
        onSaved={onClose}
        remedy={({ code }) =>
          code === "unknown_department" && (
            <div className="space-y-1.5">
              <Button onClick={() => setReviewing({ allow_empty: true })}>{t(text.allowEmpty)}</Button>
              <p className="text-xs text-muted">{t(text.allowEmptyHint)}</p>
            </div>
          )
        }
      />
    );
  }
  return (
    <ConfirmDialog
      size="md"
      title={title}
      description={t(text.oneWay)}
      confirmLabel={t(text.review)}
      disabledReason={!(from.name && to.name) && t(text.chooseBoth)}
      onConfirm={() => setReviewing({ allow_empty: false })}
      onClose={onClose}
    >
      <RadioCards
        label={t(text.kind)}
        className="sm:grid-cols-2"
        value={kind}
        onChange={setKind}
        options={KINDS.map((value) => ({
          value,
          label: t(text.kinds[value].name),
          description: t(text.kinds[value].meaning),
        }))}
      />
      <PartyFields side="from" value={from} onChange={setFrom} />
      <PartyFields side="to" value={to} onChange={setTo} />
      <Field label={t(text.note)}>
        <Input value={note} maxLength={LIMITS.noteCharacters} onChange={({ target }) => setNote(target.value)} />
      </Field>
    </ConfirmDialog>
  );
}

interface PartyFieldsProps {
  side: "from" | "to";
  value: Party;
  onChange(party: Party): void;
}

function PartyFields({ side, value, onChange }: PartyFieldsProps): ReactNode {
  const t = useT();
  const setName = (name: string): void => onChange({ ...value, name });
  return (
    <div className="grid grid-cols-[9rem_1fr] gap-2">
      <Field label={t(text.sides[side].type)}>
        <Select
          value={value.type}
          onChange={({ target }) => onChange({ type: target.value as Party["type"], name: "" })}
        >
          <Options labels={text.types} />
        </Select>
      </Field>
      <Field label={t(text.sides[side].name)}>
        {value.type === "agent" ? (
          <AgentPicker value={value.name} onChange={setName} />
        ) : (
          <DepartmentInput value={value.name} onChange={setName} />
        )}
      </Field>
    </div>
  );
}
