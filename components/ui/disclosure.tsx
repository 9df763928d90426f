"use client";

import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";

/** Details on demand. Its children are mounted, and so fetch their data, only while it is open. */
export function Disclosure({ summary, children }: { summary: ReactNode; children: ReactNode }): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary className="flex min-h-6 list-none items-center gap-1 rounded font-medium text-muted hover:text-ink">
        <ChevronRight className={open ? "rotate-90" : undefined} />
        {summary}
      </summary>
      {open && <div className="mt-2">{children}</div>}
    </details>
  );
}
