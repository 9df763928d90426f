"use client";

import * as Primitive from "radix-ui/tabs";
import type { ReactNode } from "react";
import { number } from "@/lib/common/number";

interface TabsProps<Value extends string> {
  label: string;
  /** Keep it in the URL, with nuqs's `useQueryState`. */
  value: Value;
  onChange(value: NoInfer<Value>): void;
  tabs: readonly { value: Value; label: ReactNode; count?: number }[];
  /** The content of the chosen tab. */
  children: ReactNode;
}

export function Tabs<Value extends string>({ label, value, onChange, tabs, children }: TabsProps<Value>): ReactNode {
  return (
    <Primitive.Root value={value} onValueChange={(chosen) => onChange(chosen as Value)} className="min-w-0">
      <Primitive.List aria-label={label} className="flex gap-5 overflow-x-auto shadow-[inset_0_-1px_var(--color-line)]">
        {tabs.map((tab) => (
          <Primitive.Trigger
            key={tab.value}
            value={tab.value}
            className="flex h-9 shrink-0 items-center gap-1.5 border-b-2 border-transparent font-medium text-muted -outline-offset-2 hover:text-ink aria-selected:border-accent aria-selected:text-ink"
          >
            {tab.label}
            {tab.count !== undefined && (
              <span className="rounded-full bg-hover px-1.5 text-xs tabular-nums">{number(tab.count)}</span>
            )}
          </Primitive.Trigger>
        ))}
      </Primitive.List>
      <Primitive.Content value={value} className="mt-4 space-y-4">
        {children}
      </Primitive.Content>
    </Primitive.Root>
  );
}
