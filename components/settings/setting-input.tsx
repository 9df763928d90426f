"use client";

import type { ReactNode } from "react";
import { RunnerSelect } from "@/components/runners/runner-select";
import { Badge } from "@/components/ui/badge";
import { Checkbox } from "@/components/ui/checkbox";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { useT } from "@/components/ui/language";
import type { SettingField } from "@/lib/home/setting-fields";
import type { OptionValue } from "@/lib/policy/edits";
import { type Draft, keyOf, valuesOf } from "./draft";
import { labels, text } from "./text";

export function SettingInput({ field, path, draft }: { field: SettingField; path: string[]; draft: Draft }): ReactNode {
  const t = useT();
  const [label, key] = [labels[field.key], keyOf(path)];
  const hint = label.hint && t(label.hint);
  const value = draft.values.get(key);
  const set = (after: OptionValue | null): void => draft.change([{ path, after }]);

  if (field.kind === "secret") {
    const isSet = draft.saved.secrets.some((other) => keyOf(other) === key);
    return (
      <div className="col-span-full space-y-1">
        <p className="flex items-center gap-2 font-medium">
          {t(label)} <Badge tone={isSet ? "success" : "neutral"}>{t(isSet ? text.isSet : text.notSet)}</Badge>
        </p>
        <p className="text-xs text-muted">{t(text.byHand)}</p>
      </div>
    );
  }
  if (field.kind === "switch") {
    const isWritten = valuesOf(draft.saved).has(key);
    return (
      <Checkbox
        className="col-span-full"
        label={t(label)}
        hint={hint}
        checked={Boolean(value ?? field.default)}
        disabled={draft.readOnly}
        onChange={({ target: { checked } }) => set(!isWritten && checked === field.default ? null : checked)}
      />
    );
  }
  if (field.key === "agents.runner") {
    return (
      <Field label={t(label)}>
        <RunnerSelect value={String(value ?? "")} disabled={draft.readOnly} onChange={set} />
      </Field>
    );
  }
  const isText = field.kind === "text";
  return (
    <Field label={t(label)} hint={hint}>
      <Input
        type={isText ? "text" : "number"}
        step={field.kind === "number" ? "any" : undefined}
        min={field.min ?? undefined}
        max={field.max ?? undefined}
        required={field.required}
        readOnly={draft.readOnly}
        placeholder={field.default === null ? undefined : t(text.byDefault(field.default))}
        value={String(value ?? "")}
        onChange={({ target }) => set(isText || target.value === "" ? target.value : target.valueAsNumber)}
      />
    </Field>
  );
}
