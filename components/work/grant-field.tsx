"use client";

import type { ReactNode } from "react";
import { useViewer } from "@/components/api/viewer";
import { GrantOptions, useHeldGrants } from "@/components/grants/held-grants";
import { Field } from "@/components/ui/field";
import { Select } from "@/components/ui/input";
import { useT } from "@/components/ui/language";
import { workText } from "./text";

interface GrantFieldProps {
  agent: string;
  value: string | undefined;
  onChange(id: string | undefined): void;
}

/** Lets an admin put work under one of the grants that `agent` holds. Without any, there is no field. */
export function GrantField({ agent, value, onChange }: GrantFieldProps): ReactNode {
  const t = useT();
  const { isAdmin } = useViewer();
  const held = useHeldGrants(isAdmin ? agent : "");
  if (held.length === 0 && !value) return null;
  // A grant that ends meanwhile stays chosen, so that the work is refused and not sent without its limits.
  const ended = value && !held.some(({ delegation_id }) => delegation_id === value);

  return (
    <Field label={t(workText.grant)} hint={value && t(workText.grantHint)} error={ended && t(workText.grantEnded)}>
      <Select value={value ?? ""} onChange={({ target }) => onChange(target.value || undefined)}>
        <option value="">{t(workText.noGrant)}</option>
        {ended && <option>{value}</option>}
        <GrantOptions grants={held} />
      </Select>
    </Field>
  );
}
