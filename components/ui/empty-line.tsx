import type { ReactNode } from "react";

/** Stands in for an empty list in one section of a page. A page with nothing on it gets an `EmptyState`. */
export function EmptyLine({ children }: { children: ReactNode }): ReactNode {
  return (
    <p className="rounded-lg border border-dashed border-line-strong px-4 py-6 text-center text-muted">{children}</p>
  );
}
