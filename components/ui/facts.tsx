import type { ReactNode } from "react";

/** Labelled values, one to a row. Its children are `Fact`s. */
export function Facts({ children }: { children: ReactNode }): ReactNode {
  return <dl className="divide-y rounded-lg border">{children}</dl>;
}

export function Fact({ label, children }: { label: ReactNode; children: ReactNode }): ReactNode {
  return (
    <div className="flex min-h-10 flex-wrap items-center justify-between gap-x-4 gap-y-1 px-3 py-2">
      <dt className="text-muted">{label}</dt>
      <dd className="flex min-w-0 flex-wrap items-center gap-2 wrap-anywhere">{children}</dd>
    </div>
  );
}
