"use client";

import { ArrowRight } from "lucide-react";
import type { ReactNode } from "react";
import { AgentName } from "@/components/agents/agent-name";
import { useT } from "@/components/ui/language";
import { workText } from "./text";

/** Null is an agent that the viewer may not know of, and "" one that a line of the bus left out. */
export function Party({ id }: { id: string | null }): ReactNode {
  const t = useT();
  if (id) return <AgentName id={id} badge={false} />;
  return <span className="text-muted italic">{t(id === null ? workText.hidden : workText.unnamed)}</span>;
}

/** Something, then an arrow, then who gets the work. */
export function Handover({ target, children }: { target: string | null; children: ReactNode }): ReactNode {
  const t = useT();
  return (
    <span className="relative inline-flex max-w-full flex-wrap items-center gap-x-1.5">
      {children}
      <ArrowRight className="size-3 text-muted" />
      <span className="sr-only"> {t(workText.handsTo)} </span>
      <Party id={target} />
    </span>
  );
}

export function Parties({ sender, target }: { sender: string | null; target: string | null }): ReactNode {
  return (
    <Handover target={target}>
      <Party id={sender} />
    </Handover>
  );
}
