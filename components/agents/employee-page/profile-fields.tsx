"use client";

import type { ReactNode } from "react";
import { common } from "@/components/ui/common-text";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { useT } from "@/components/ui/language";
import { AgentPicker } from "../agent-picker";
import { DepartmentField } from "../department-field";
import { text as agentText } from "../text";
import type { Profile } from "./profile";

interface ProfileFieldsProps {
  /** Whose profile it is, since nobody is their own manager. */
  id?: string;
  value: Profile;
  onChange(value: Profile): void;
  /** More fields, after the name. */
  children?: ReactNode;
}

export function ProfileFields({ id, value, onChange, children }: ProfileFieldsProps): ReactNode {
  const t = useT();
  return (
    <div className="space-y-4">
      <Field label={t(common.displayName)}>
        <Input
          required
          value={value.display_name}
          onChange={({ target }) => onChange({ ...value, display_name: target.value })}
        />
      </Field>
      {children}
      <Field label={t(common.manager)}>
        <AgentPicker
          value={value.reports_to}
          onChange={(reports_to) => onChange({ ...value, reports_to })}
          noneLabel={t(agentText.noManager)}
          placeholder={value.reports_to === null ? t(agentText.hiddenManager) : undefined}
          filter={(other) => other.id !== id}
        />
      </Field>
      <DepartmentField value={value.department} onChange={(department) => onChange({ ...value, department })} />
    </div>
  );
}
