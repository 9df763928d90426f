"use client";

import { clsx } from "clsx";
import { ChevronDown, Search } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { useFieldControl } from "./field";

export function Input({ className, ...props }: ComponentProps<"input">): ReactNode {
  return <input autoComplete="off" className={clsx("control", className)} {...useFieldControl()} {...props} />;
}

export function Textarea({ className, ...props }: ComponentProps<"textarea">): ReactNode {
  return <textarea rows={3} className={clsx("control block py-1.5", className)} {...useFieldControl()} {...props} />;
}

/** The browser's own select, with `<option>` children. `className` sizes it. */
export function Select({ className, ...props }: ComponentProps<"select">): ReactNode {
  return (
    <div className={clsx("relative", className)}>
      <select className="control appearance-none truncate pr-8" {...useFieldControl()} {...props} />
      <ChevronDown className="pointer-events-none absolute top-2 right-2 text-muted" />
    </div>
  );
}

/** A search box named by `label`, which is also its placeholder. `className` sizes it. */
export function SearchInput({ label, className, ...props }: ComponentProps<"input"> & { label: string }): ReactNode {
  return (
    <div className={clsx("relative", className)}>
      <Search className="pointer-events-none absolute top-2 left-2.5 text-muted" />
      <Input type="search" aria-label={label} placeholder={label} className="pl-8" {...props} />
    </div>
  );
}
