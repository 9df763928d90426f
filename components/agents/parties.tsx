"use client";

import { ArrowRight } from "lucide-react";
import type { ReactNode } from "react";
import { useT } from "@/components/ui/language";
import { AgentName } from "./agent-name";
import { partyText as text, SENDER_NAMES } from "./party-text";

/** An employee or a system sender. Null is someone whom the viewer may not know of, and "" someone left unnamed. */
export function Party({ id }: { id: string | null }): ReactNode {
  const t = useT();
  if (!id) return <span className="text-muted italic">{t(id === null ? text.hidden : text.unnamed)}</span>;
  const system = SENDER_NAMES.get(id);
  return system ? <span title={id}>{t(system)}</span> : <AgentName id={id} badge={false} />;
}

/** Something, then an arrow, then whom it goes to. */
export function Handover({ target, children }: { target: string | null; children: ReactNode }): ReactNode {
  const t = useT();
  return (
    <span className="relative inline-flex max-w-full min-w-0 flex-wrap items-center gap-x-1.5">
      {children}
      <ArrowRight className="size-3.5 text-muted" />
      <span className="sr-only"> {t(text.to)} </span>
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
