"use client";

import type { ReactNode } from "react";
import { Callout } from "@/components/ui/callout";
import { Code } from "@/components/ui/code";
import { useT } from "@/components/ui/language";
import type { DescribedLoss } from "@/lib/operations/audit/losses";
import { text } from "./text";

/** The latest `most` of the losses; nothing if there is none. */
export function Losses({ losses, most = Infinity }: { losses: DescribedLoss[]; most?: number }): ReactNode {
  const t = useT();
  if (losses.length === 0) return null;
  return (
    <Callout tone="warning" title={t(text.rowsGone)}>
      <ul className="space-y-1">
        {losses.slice(-most).map(({ log, from, message }) => (
          <li key={log + from}>{message}</li>
        ))}
        {losses.length > most && <li>{t(text.earlierLosses(losses.length - most))}</li>}
      </ul>
      <p className="mt-1 text-muted">
        {t(text.lossAdvice)} <Code>orgate audit accept-loss</Code>
      </p>
    </Callout>
  );
}
