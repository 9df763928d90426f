"use client";

import type { ComponentProps, ReactNode } from "react";
import { Field } from "@/components/ui/field";
import { useT } from "@/components/ui/language";
import { hyphenate, lookalikeKey } from "@/lib/policy/names";
import { DepartmentInput } from "./department-input";
import { type Directory, useDirectory } from "./directory";
import { text } from "./text";

/** The name that typed text will be stored under. */
export function storedAs(typed: string, inUse: Directory["departments"]): string {
  return [typed, typed.trim()].find((name) => inUse.has(name)) ?? hyphenate(typed);
}

/** Asks for a department, and says while it is typed whether it is new, gets hyphens or resembles another. */
export function DepartmentField({
  label,
  ...input
}: ComponentProps<typeof DepartmentInput> & { label?: string }): ReactNode {
  const t = useT();
  const inUse = useDirectory().data?.departments ?? new Map<string, number>();
  const stored = storedAs(input.value, inUse);

  function hint(): string | undefined {
    if (!stored) return input.required ? undefined : t(text.emptyDepartment);
    const similar = inUse.has(stored)
      ? undefined
      : [...inUse.keys()].find((name) => lookalikeKey(name) === lookalikeKey(stored));
    const notes = [
      stored !== input.value.trim() && text.hyphenated(stored),
      !inUse.has(stored) && (similar ? text.resembles(similar) : text.newDepartment),
    ];
    return notes.flatMap((note) => (note ? t(note) : [])).join(" ");
  }

  return (
    <Field label={label ?? t(text.department)} hint={hint()}>
      <DepartmentInput {...input} />
    </Field>
  );
}
