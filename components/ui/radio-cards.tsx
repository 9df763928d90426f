"use client";

import { clsx } from "clsx";
import { type ReactNode, useId } from "react";

interface RadioOption<Value extends string> {
  value: Value;
  label: ReactNode;
  description?: ReactNode;
  /** A badge at the far end of the label's line. */
  aside?: ReactNode;
  danger?: boolean;
  disabled?: boolean;
}

interface RadioCardsProps<Value extends string> {
  label: string;
  value: Value | undefined;
  onChange(value: NoInfer<Value>): void;
  options: readonly RadioOption<Value>[];
  disabled?: boolean;
  /** Lays the cards out, such as `sm:grid-cols-3`. They stack by default. */
  className?: string;
}

export function RadioCards<Value extends string>(props: RadioCardsProps<Value>): ReactNode {
  const group = useId();
  return (
    <div role="radiogroup" aria-label={props.label} className={clsx("grid gap-2", props.className)}>
      {props.options.map((option, index) => (
        <label
          key={option.value}
          className={clsx(
            "grid grid-cols-[auto_1fr_auto] content-start gap-x-2.5 gap-y-0.5 rounded-lg border px-3 py-2.5",
            "has-enabled:cursor-pointer has-enabled:not-has-checked:hover:bg-sunken",
            option.danger
              ? "accent-danger-solid has-checked:border-danger has-checked:bg-danger-soft"
              : "has-checked:border-accent has-checked:bg-accent-soft",
          )}
        >
          <input
            type="radio"
            name={group}
            // The name only groups the radios. Belonging to no form keeps it out of the data of the one around them.
            form={group}
            className="mt-0.5 size-4"
            checked={option.value === props.value}
            disabled={props.disabled || option.disabled}
            onChange={() => props.onChange(option.value)}
            aria-labelledby={`${group}-${index}-label`}
            aria-describedby={`${group}-${index}-description`}
          />
          <span id={`${group}-${index}-label`} className="font-medium">
            {option.label}
          </span>
          {option.aside}
          <span id={`${group}-${index}-description`} className="col-span-2 col-start-2 text-muted">
            {option.description}
          </span>
        </label>
      ))}
    </div>
  );
}
