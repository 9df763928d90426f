"use client";

import { type ReactNode, useId } from "react";
import { Input } from "@/components/ui/input";
import { useDirectory } from "./directory";

const MOST_SUGGESTED = 50;

interface DepartmentInputProps {
  value: string;
  onChange(department: string): void;
  placeholder?: string;
  disabled?: boolean;
  required?: boolean;
}

/** A text box that suggests the departments in use. */
export function DepartmentInput({ value, onChange, ...props }: DepartmentInputProps): ReactNode {
  const listId = useId();
  const typed = value.trim().toLowerCase();
  const inUse = [...(useDirectory().data?.departments.keys() ?? [])];
  const suggested = inUse.filter((department) => department.toLowerCase().includes(typed)).slice(0, MOST_SUGGESTED);
  return (
    <>
      <Input list={listId} value={value} onChange={(event) => onChange(event.target.value)} {...props} />
      <datalist id={listId}>
        {suggested.map((department) => (
          <option key={department}>{department}</option>
        ))}
      </datalist>
    </>
  );
}
