"use client";

import { clsx } from "clsx";
import { ChevronsUpDown } from "lucide-react";
import { lazy, type ReactNode, useId, useState } from "react";
import { useFieldControl } from "@/components/ui/field";
import { useT } from "@/components/ui/language";
import { OnDemand } from "@/components/ui/on-demand";
import { Popover } from "@/components/ui/popover";
import type { ChoiceProps } from "./agent-choices";
import { AgentName } from "./agent-name";
import { text } from "./text";

const loadChoices = () => import("./agent-choices");
const AgentChoices = lazy(loadChoices);

/** A picker's list by itself, for a dialog or a popover that has its own trigger. */
export function AgentList(props: ChoiceProps): ReactNode {
  return (
    <OnDemand>
      <AgentChoices {...props} />
    </OnDemand>
  );
}

interface AgentPickerProps extends ChoiceProps {
  /** An id, or "" or null for nobody. */
  value: string | null;
  /** Names the picker when it is not inside a `Field`. */
  label?: string;
  placeholder?: string;
  disabled?: boolean;
  defaultOpen?: boolean;
  className?: string;
}

export function AgentPicker(props: AgentPickerProps): ReactNode {
  const { value, label, placeholder, disabled, defaultOpen = false, className, onChange, ...choice } = props;
  const t = useT();
  const [open, setOpen] = useState(defaultOpen);
  const control = useFieldControl();
  const valueId = useId();

  function choose(id: string): void {
    setOpen(false);
    onChange(id);
  }

  const trigger = (
    <button
      type="button"
      {...control}
      aria-label={label}
      aria-describedby={clsx(valueId, control["aria-describedby"])}
      disabled={disabled}
      onFocus={loadChoices}
      onPointerEnter={loadChoices}
      className={clsx("control flex items-center justify-between gap-2 text-left disabled:cursor-default", className)}
    >
      <span id={valueId} className="flex min-w-0 overflow-hidden">
        {value ? (
          <AgentName id={value} />
        ) : (
          <span className="truncate text-muted">{placeholder ?? choice.noneLabel ?? t(text.choose)}</span>
        )}
      </span>
      <ChevronsUpDown className="size-3.5 text-muted" />
    </button>
  );
  return (
    <Popover
      trigger={trigger}
      label={t(text.choose)}
      open={open}
      onOpenChange={setOpen}
      className="flex min-h-10 w-[max(24rem,var(--radix-popover-trigger-width))] flex-col"
    >
      <AgentList {...choice} onChange={choose} />
    </Popover>
  );
}
