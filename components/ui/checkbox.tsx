import { clsx } from "clsx";
import type { ComponentProps, ReactNode } from "react";

interface CheckboxProps extends Omit<ComponentProps<"input">, "type" | "ref"> {
  label: ReactNode;
  hint?: ReactNode;
  /** Keeps the label for screen readers only, as in a table row. */
  hideLabel?: boolean;
  indeterminate?: boolean;
}

export function Checkbox({
  label,
  hint,
  hideLabel,
  indeterminate = false,
  className,
  ...props
}: CheckboxProps): ReactNode {
  return (
    <label className={clsx("relative flex gap-2 has-disabled:text-muted", className)}>
      <input
        type="checkbox"
        className="my-0.5 size-4 shrink-0"
        ref={(box) => {
          if (box) box.indeterminate = indeterminate;
        }}
        {...props}
      />
      <span className={hideLabel ? "sr-only" : "min-w-0"}>
        {label}
        {hint && <span className="block text-xs text-muted">{hint}</span>}
      </span>
    </label>
  );
}
