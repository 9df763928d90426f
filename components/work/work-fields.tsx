"use client";

import type { ReactNode } from "react";
import { AgentPicker } from "@/components/agents/agent-picker";
import { common } from "@/components/ui/common-text";
import { Field } from "@/components/ui/field";
import { Textarea } from "@/components/ui/input";
import { useT } from "@/components/ui/language";
import { GrantField } from "./grant-field";
import { workText } from "./text";

export interface Assignment {
  agent_id: string;
  delegation_id?: string;
}

interface WorkFieldsProps {
  value: Assignment;
  onChange(value: Assignment): void;
  /** The instructions' name in the form. */
  name: string;
  defaultInstructions?: string;
  hint?: string;
  withoutGrant?: boolean;
}

/** Who is to do a piece of work, under which grant, and what. */
export function WorkFields(props: WorkFieldsProps): ReactNode {
  const { value, onChange, name, defaultInstructions, hint, withoutGrant } = props;
  const t = useT();
  return (
    <>
      <Field label={t(common.employee)}>
        <AgentPicker
          value={value.agent_id}
          onChange={(agent_id) => agent_id !== value.agent_id && onChange({ agent_id })}
        />
      </Field>
      {!withoutGrant && (
        <GrantField
          agent={value.agent_id}
          value={value.delegation_id}
          onChange={(delegation_id) => onChange({ ...value, delegation_id })}
        />
      )}
      <Field label={t(workText.instructions)} hint={hint}>
        <Textarea name={name} required defaultValue={defaultInstructions} />
      </Field>
    </>
  );
}
