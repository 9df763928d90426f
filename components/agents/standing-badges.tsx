"use client";

import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { useT } from "@/components/ui/language";
import { type Agent, useDirectory } from "./directory";
import { statusName, text } from "./text";

/** Flags an agent that is not active, or not in org.toml. An ordinary one gets no badge. */
export function StandingBadges({ agent: { status, registered } }: { agent: Agent }): ReactNode {
  const t = useT();
  const orgIsReadable = !useDirectory().data?.problem;

  return (
    <>
      {status && status !== "active" && (
        <Badge tone={status === "unreadable" ? "warning" : "neutral"}>{t(statusName(status))}</Badge>
      )}
      {!registered && orgIsReadable && <Badge tone="warning">{t(text.unregistered)}</Badge>}
    </>
  );
}
