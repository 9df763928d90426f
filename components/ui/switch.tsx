"use client";

import * as Primitive from "radix-ui/switch";
import type { ReactNode } from "react";

/** For a setting that takes effect by itself. `label` names it for screen readers. */
export function Switch({ label, ...props }: Primitive.SwitchProps & { label: string }): ReactNode {
  return (
    <Primitive.Root
      aria-label={label}
      className="h-5 w-9 shrink-0 rounded-full bg-line-strong p-0.5 disabled:cursor-not-allowed disabled:opacity-50 aria-checked:bg-accent-solid"
      {...props}
    >
      <Primitive.Thumb className="block size-4 rounded-full bg-white shadow-control transition-transform data-[state=checked]:translate-x-4" />
    </Primitive.Root>
  );
}
