"use client";

import { type ReactNode, useState } from "react";
import { AgentPicker } from "@/components/agents/agent-picker";
import { DepartmentInput } from "@/components/agents/department-input";
import { api, hasCode } from "@/components/api/client";
import { useAction } from "@/components/api/use-api";
import { Checkbox } from "@/components/ui/checkbox";
import { common } from "@/components/ui/common-text";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { Field } from "@/components/ui/field";
import { textIn } from "@/components/ui/form-text";
import { Input, Select } from "@/components/ui/input";
import { useT } from "@/components/ui/language";
import { Options } from "@/components/ui/options";
import { RadioCards } from "@/components/ui/radio-cards";
import { toast } from "@/components/ui/toast";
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
  const save = useAction(
    (form: FormData) => {
      const body = { kind, from, to, note: textIn(form, "note"), allow_empty: form.has("allow_empty") };
      return rule ? api.updateGuardrail({ ...body, id: rule.id, revision: rule.revision }) : api.createGuardrail(body);
    },
    ({ state }) => {
      if (state === "broken") toast(t(text.savedBroken), "warning");

      onClose();
    },
  );
  const empty = hasCode(save.error, "unknown_department") && (save.error.details as { department: string });

  return (
    <ConfirmDialog
      size="md"
      title={t(rule ? text.edit : text.add)}
      description={t(text.oneWay)}
      confirmLabel={t(rule ? common.save : text.add)}
      disabledReason={!(from.name && to.name) && t(text.chooseBoth)}
      pending={save.isPending}
      error={save.error?.message}
      onConfirm={save.mutate}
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
        <Input name="note" defaultValue={rule?.note} maxLength={LIMITS.noteCharacters} />
      </Field>
      {empty && (
        <Checkbox name="allow_empty" label={t(text.allowEmpty(empty.department))} hint={t(text.allowEmptyHint)} />
      )}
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
