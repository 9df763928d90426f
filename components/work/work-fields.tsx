"use client";

import type { ReactNode } from "react";
import { AgentPicker } from "@/components/agents/agent-picker";
import { common } from "@/components/ui/common-text";
import { Field } from "@/components/ui/field";
import { Textarea } from "@/components/ui/input";
import { useT } from "@/components/ui/language";
import { workText } from "./text";

interface WorkFieldsProps {
  agent: string;
  onAgentChange(id: string): void;
  /** The instructions' name in the form. */
  name: string;
  defaultInstructions?: string;
  hint?: string;
}

/** Who is to do a piece of work, and what. */
export function WorkFields({ agent, onAgentChange, name, defaultInstructions, hint }: WorkFieldsProps): ReactNode {
  const t = useT();
  return (
    <>
      <Field label={t(common.employee)}>
        <AgentPicker value={agent} onChange={onAgentChange} />
      </Field>
      <Field label={t(workText.instructions)} hint={hint}>
        <Textarea name={name} required defaultValue={defaultInstructions} />
      </Field>
    </>
  );
}
