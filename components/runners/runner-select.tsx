"use client";

import type { ReactNode } from "react";
import { text as settingsText } from "@/components/settings/text";
import { Select } from "@/components/ui/input";
import { useT } from "@/components/ui/language";
import { text } from "./text";
import { useDispatchStatus } from "./use-dispatch-status";

interface RunnerSelectProps {
  /** Empty for the default. */
  value: string;
  disabled?: boolean;
  onChange(name: string): void;
}

export function RunnerSelect({ value, disabled, onChange }: RunnerSelectProps): ReactNode {
  const t = useT();
  const { data } = useDispatchStatus();
  return (
    <Select value={value} disabled={disabled} onChange={({ target }) => onChange(target.value)}>
      <option value="">{t(data ? settingsText.byDefault(data.runner ?? "inbox") : text.byDefault)}</option>
      {data?.runners.map(({ name, sandbox }) => (
        <option key={name} value={name}>
          {sandbox === false ? `${name} · ${t(text.unconfined)}` : name}
        </option>
      ))}
    </Select>
  );
}
